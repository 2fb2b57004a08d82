"""The page's search for the nearest stops, against trying every state."""

import base64

import pytest

from ldk.paths import TEMPLATES

# A pointer leaps about. Gives the most by which another state was nearer, and the most work for one move.
WANDER = """async ([module, sizes, formula, off]) => {
  const { searcher, distance } = await import(module);
  const place = new Function("[a, b]", `with (Math) return ${formula}`);
  let [seed, calls, worstMiss, mostCalls] = [7, 0, 0, 0];
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const nearest = searcher(sizes, (stops) => (calls++, place(stops)));
  const points = [];
  for (let a = 0; a < sizes[0]; a++) for (let b = 0; b < (sizes[1] ?? 1); b++) points.push(place([a, b]));
  let stops = sizes.map((size) => size >> 1);
  for (let move = 0; move < 60; move++) {
    const aim = place(sizes.map((size) => Math.floor(random() * size)));
    if (!aim) continue;
    const target = aim.map((value) => value + off * (random() - 0.5));
    calls = 0;
    stops = nearest(stops, target);
    mostCalls = Math.max(mostCalls, calls);
    const best = points.reduce((least, point) => Math.min(least, distance(point, target)), Infinity);
    worstMiss = Math.max(worstMiss, distance(place(stops), target) - best);
  }
  return [worstMiss, mostCalls];
}"""
SHAPES = {
    "grid": ([81, 61], "[9 * a, 7 * b]"),
    "fine and coarse": ([2001, 5], "[0.4 * a, 100 * b]"),
    "a million stops": ([1_000_000], "[round(a / 12) / 100]"),
    "skewed": ([101, 101], "[4 * a + 3 * b, 2 * a + 2.5 * b]"),
    "polar": ([41, 360], "[5 * a * cos(b * PI / 180), 5 * a * sin(b * PI / 180)]"),
    "peak of a normal": ([121, 141], "[7 * a, 80 / (0.2 + b / 50)]"),
    "peak of a beta": (
        [150, 150],
        "[800 * (a + 5) / (a + b + 10), 13 * (a + b + 10) ** 1.5 / sqrt((a + 5) * (b + 5))]",
    ),
    "stairs": ([500], "[40 * floor(a / 37), 0]"),
    "held at a limit": ([500], "[min(a, 100) * 8]"),
    "a rule with two sliders": ([50, 50], "[10 * (a + b)]"),
    "gaps": ([300], "a % 100 < 40 ? undefined : [3 * a, 0]"),
}


@pytest.fixture(scope="module")
def wander(browser):
    source = (TEMPLATES / "scripts" / "live" / "nearest.js").read_bytes()
    module = f"data:text/javascript;base64,{base64.b64encode(source).decode()}"
    page = browser.new_page()
    return lambda *arguments: page.evaluate(WANDER, [module, *arguments])


@pytest.mark.parametrize("shape", SHAPES)
def test_it_finds_the_nearest_state_in_few_tries(wander, shape):
    worst_miss, most_calls = wander(*SHAPES[shape], 10)
    assert worst_miss < 0.01
    assert most_calls < 2000
