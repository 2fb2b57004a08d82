"""Each call of a figure starts from the same random numbers, and leaves the generators alone."""

import importlib
import pickle
import random

import cloudpickle
import numpy as np
import pytest
import scipy.stats

import ldk
from ldk.live.compile.compiler import compile_figure
from tests.live.checking import assert_matches_python, drawn_texts, printing

SHARED, OLD, PLAIN = np.random.default_rng(1), np.random.RandomState(2), random.Random(3)
STREAM = ldk.stats.rng(4)
FROZEN = scipy.stats.norm()
FROZEN.random_state = np.random.default_rng(5)


def states():
    return pickle.dumps(
        [np.random.get_state(), random.getstate(), SHARED, OLD, PLAIN, STREAM, FROZEN.random_state]
    )


def shifted(draw):
    return ldk.figure(a=ldk.slider(0, 100))(lambda a: printing(f"{a + draw():.6f}"))


def shown(figure, a):
    return float(drawn_texts(compile_figure(figure), figure, a=a)[-1])


@pytest.mark.parametrize(
    "draw",
    [
        lambda: np.random.normal(),
        lambda: np.random.default_rng().normal(),
        lambda: np.random.RandomState().normal(),
        lambda: random.gauss(),
        lambda: random.Random().random(),
        lambda: scipy.stats.norm.rvs(),
        lambda: SHARED.normal(),
        lambda: OLD.normal(),
        lambda: PLAIN.random(),
        lambda: STREAM.normal(),
        lambda: FROZEN.rvs(),
    ],
)
def test_a_slider_moves_one_fixed_sample_and_no_generator_moves(draw):
    before, figure = states(), shifted(draw)
    assert assert_matches_python(figure, count=3)["swept"] == []
    assert shown(figure, 70) - shown(shifted(draw), 0) == pytest.approx(70, abs=1e-5)
    figure(a=3)
    assert states() == before


def test_a_figure_draws_what_the_next_line_of_the_cell_would():
    rng = np.random.default_rng(7)
    figure = shifted(lambda: rng.normal() + np.random.normal())
    keys = set()
    for seed in (1, 2):
        np.random.seed(seed)
        keys.add(shifted(lambda: np.random.normal()).fingerprint())
        assert shown(figure, 0) == pytest.approx(rng.normal() + np.random.normal(), abs=1e-6)
    assert len(keys) == 2


def test_generators_without_a_seed_are_independent():
    assert shown(shifted(lambda: np.random.default_rng().random() - np.random.default_rng().random()), 0)


def test_a_remembered_helper_changes_no_later_draw():
    @ldk.table
    def noisy(n):
        return n * (SHARED.random() + np.random.random() + np.random.default_rng().random())

    @ldk.figure(n=ldk.slider(1, 30), a=ldk.slider(0, 100))
    def figure(n, a):
        return printing(f"{noisy(n) + a * (SHARED.random() + np.random.random()):.6f}")

    assert assert_matches_python(figure)["swept"] == []
    assert noisy(2) == 2 * noisy(1)


def test_a_figure_within_a_figure_draws_on():
    inner = ldk.figure(lambda: printing(f"{SHARED.random()}"))
    outer = ldk.figure(lambda: printing(f"same: {inner().to_svg() == inner().to_svg()}"))
    assert "same: False" in outer().to_svg()


def test_a_worker_starts_a_module_s_generator_where_the_cells_left_it(tmp_path, monkeypatch):
    (tmp_path / "dice.py").write_text(
        "import numpy as np\nrng = np.random.default_rng(1)\ndef roll(): return rng.random()"
    )
    monkeypatch.syspath_prepend(tmp_path)
    dice = importlib.import_module("dice")
    dice.roll()
    figure = shifted(dice.roll)
    here, payload = figure(a=0).to_svg(), cloudpickle.dumps(figure)
    importlib.reload(dice)
    assert pickle.loads(payload).draw({"a": 0}).result.to_svg() == here
