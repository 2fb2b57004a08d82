import base64
import io
import re

import contourpy
import matplotlib
import numpy as np
import pytest
from matplotlib.path import Path
from PIL import Image

import ldk
from ldk.live.compile.compiler import compile_figure
from ldk.live.compile.verify import Script
from ldk.plot.raster import same_picture
from tests.live.checking import assert_matches_python
from tests.plot.helpers import marks, numbers, parse, points, text_of

X, Y = np.linspace(0, 10, 13), np.linspace(0, 10, 9)


def noise(seed, holes=0.0):
    rng = np.random.default_rng(seed)
    return np.where(rng.random((9, 13)) < holes, np.nan, rng.normal(size=(9, 13)))


def in_data(pixels):
    return (pixels - [100, 200]) / [10, -10]


def runs(path):
    return [in_data(points({"d": run})) for run in path.get("d").split("M")[1:]]


def segments(lines):
    """Their middles and lengths, in an order that ignores where and which way the lines run."""
    rows = [np.c_[(line[1:] + line[:-1]) / 2, np.hypot(*np.diff(line, axis=0).T)] for line in lines]
    return np.concatenate(rows)


@pytest.mark.parametrize("seed", range(4))
def test_contour_lines_agree_with_contourpy(square, seed):
    chart, p = square
    p.contour(noise(seed), X, Y, levels=[-0.5, 0.3], labels=False)
    for path, level in zip(marks(chart, "path"), [-0.5, 0.3], strict=True):
        ours, theirs = (
            segments(runs(path)),
            segments(contourpy.contour_generator(X, Y, noise(seed)).lines(level)),
        )
        assert ours.shape == theirs.shape
        assert abs(ours[:, None] - theirs).max(axis=2).min(axis=0).max() < 0.003


def inside(loops, probes):
    return sum(Path(loop).contains_points(probes).astype(int) for loop in loops) % 2 == 1


@pytest.mark.parametrize(("seed", "holes"), [(0, 0), (1, 0), (2, 0.05)])
def test_filled_contours_cover_what_contourpy_does(square, seed, holes):
    chart, p = square
    z, levels = noise(seed, holes), [-1, 0, 0.5, 1.2]
    p.contour(z, X, Y, levels=levels, filled=True, colorbar=False)
    probes = np.random.default_rng(0).uniform(0, 10, (2000, 2))
    ours, theirs = np.full((2, len(probes)), -1)
    for band, path in enumerate(marks(chart, "path")):
        ours[inside(runs(path), probes)] = band
        shapes = zip(*contourpy.contour_generator(X, Y, z).filled(*levels[band : band + 2]), strict=True)
        theirs[inside([loop for xy, ends in shapes for loop in np.split(xy, ends[1:-1])], probes)] = band
    # In a cell beside a hole, the two cut the corner differently.
    to_holes = abs(probes[:, None] / [X[1], Y[1]] - np.argwhere(np.isnan(z))[:, ::-1])
    assert (ours != theirs)[(to_holes.max(axis=2) > 1).all(axis=1)].mean() < 0.002
    assert (ours[(to_holes.sum(axis=2) < 0.5).any(axis=1)] == -1).all()


def test_each_contour_label_is_on_its_line_and_clear_of_the_others():
    chart, p = ldk.single(aspect="equal")
    g = np.linspace(-3, 3, 61)
    p.contour(np.hypot(g, g[:, None]), g, g, levels=[0.5, 1, 1.5, 2, 2.5])
    plates = np.array([numbers(plate, "x", "y", "width", "height") for plate in marks(chart, "rect")])
    middles = plates[:, :2] + plates[:, 2:] / 2
    radii = np.hypot(*(middles - [p.x(0), p.y(0)]).T) / (p.x(1) - p.x(0))
    assert [float(text_of(text)) for text in marks(chart, "text")] == pytest.approx(radii, abs=0.01)
    overlaps = (abs(middles[:, None] - middles) < (plates[:, None, 2:] + plates[:, 2:]) / 2).all(axis=2)
    assert overlaps.sum() == 5


@pytest.mark.parametrize("z", [np.zeros((3, 3)), np.full((3, 3), np.nan), [[0, np.inf], [1, 2]]])
@pytest.mark.parametrize("filled", [False, True])
def test_a_field_with_no_lines_draws_no_bad_number(z, filled):
    chart, p = ldk.single()
    p.contour(z, filled=filled)
    assert not re.search("nan|inf", chart.to_svg())


def test_levels_that_meet_values_exactly_are_traced():
    @ldk.figure(a=ldk.slider(0, 3, step=0.001), k=ldk.slider(1, 200))
    def rings(a, k):
        chart, p = ldk.single()
        g = np.linspace(-1, 1, 11)
        z = (g**2 + g[:, None] ** 2) * np.exp(a) / np.exp(a) + np.sin(np.pi * k)
        p.contour(z, g, g, levels=[0, 0.2, 1, 2], filled=True)
        p.contour(z, g, g, levels=[0.2, 1], color="black")
        return chart

    assert assert_matches_python(rings)["swept"] == []


def picture(address):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGBA"))


def colours_at(image, x, y):
    left, top, w, h = numbers(image, "x", "y", "width", "height")
    pixels = picture(image.get("href"))
    rows, columns = (y - top) / h * pixels.shape[0], (x - left) / w * pixels.shape[1]
    return pixels[np.ix_(rows.astype(int), columns.astype(int))].astype(int)


@pytest.mark.parametrize(
    ("x", "options"),
    [
        (np.arange(50.0), {}),
        (np.arange(50.0)[::-1], {}),
        (np.geomspace(1, 9, 50), {}),
        (np.geomspace(1, 900, 50), {"xlog": True}),
        ([f"c{i}" for i in range(50)], {}),
    ],
)
def test_a_dense_heat_map_is_an_image_with_matplotlibs_colours(x, options):
    z = np.random.default_rng(0).random((30, 50))
    z[3, 4], z[5, 6] = np.nan, 7
    chart, p = ldk.single(**options)
    p.heatmap(z, x, zdom=(0, 1), colors="viridis")
    [image] = marks(chart, "image")
    drawn, wanted = colours_at(image, p.x(x), p.y(range(30))), matplotlib.colormaps["viridis"](z, bytes=True)
    assert not marks(chart, "rect") and abs(drawn - wanted).max() <= 4


def test_a_very_long_heat_map_stays_within_what_browsers_draw():
    chart, p = ldk.single()
    p.heatmap(np.arange(100_000.0)[None])
    assert picture(marks(chart, "image")[0].get("href")).shape[:2] == (2, 16_000)


def test_categories_in_another_order_than_the_axis_keep_their_cells():
    chart, p = ldk.single(xdom=["a", "b", "c"])
    p.heatmap([[0, 1, 2]], ["c", "a", "b"])
    cells = np.array([numbers(cell, "x", "width") for cell in marks(chart, "rect")])
    assert cells[:, 0] + cells[:, 1] / 2 == pytest.approx(p.x(["c", "a", "b"]), abs=0.02)


def test_a_listed_colour_map_is_not_blended(square):
    chart, p = square
    p.heatmap([[0, 0.49, 0.5, 1]], colors=matplotlib.colors.ListedColormap(["red", "blue"]))
    assert [cell.get("fill") for cell in marks(chart, "rect")] == ["rgb(255,0,0)"] * 2 + ["rgb(0,0,255)"] * 2


def test_the_script_writes_the_png_that_python_does_and_the_check_sees_a_difference():
    @ldk.figure(a=ldk.slider(0, 3, step=0.001, value=1))
    def field(a):
        chart, p = ldk.single()
        p.heatmap(np.sin(a * np.arange(41) + np.arange(37)[:, None] / 3), zdom=(-1, 1))
        return chart

    def address(tree):
        return tree[1].get("href") or next(
            filter(None, map(address, tree[2] if type(tree[2]) is list else [])), None
        )

    [drawn] = Script(compile_figure(field)["document"]).draw([field.default_state])
    wanted, other = (marks(field(a), "image")[0].get("href") for a in (1, 1.001))
    Image.open(io.BytesIO(base64.b64decode(address(drawn).partition(",")[2]))).verify()
    assert (picture(address(drawn)) == picture(wanted)).all()
    assert same_picture(wanted, address(drawn)) and not same_picture(other, address(drawn))


def tails_and_tips(chart):
    arrows = points({"d": "".join(path.get("d") for path in marks(chart, "path"))}).reshape(-1, 7, 2)
    return (arrows[:, 0] + arrows[:, 6]) / 2, arrows[:, 3]


def test_scaled_arrows_end_where_their_vectors_do(square):
    chart, p = square
    p.quiver([1, 2, 3, 4], [5, 5, 5, 5], [2, 0, np.nan, 0], [4, -6, 1, 0], scale=0.5)
    tails, tips = map(in_data, tails_and_tips(chart))
    assert np.allclose(tails, [[1, 5], [2, 5]], atol=0.002) and np.allclose(
        tips, [[2, 7], [2, 2]], atol=0.002
    )


def test_one_huge_vector_neither_shrinks_the_others_nor_crosses_the_plot(square):
    chart, p = square
    places, u = np.arange(11), np.ones((11, 11))
    u[0, 0] = 1e6
    p.quiver(places, places, u, 0)
    tails, tips = map(in_data, tails_and_tips(chart))
    huge, *others = (tips - tails)[:, 0]
    assert huge == pytest.approx(1.5, abs=0.01) and len(others) == 120 and 0.3 <= min(others) <= 0.9


def test_contour_lines_and_their_labels_show_on_white():
    chart, p = ldk.single()
    p.contour(noise(0), levels=[0], colors="diverging")
    p.contour(noise(0), levels=[0], color="white")
    assert min(map(int, marks(chart, "path")[0].get("stroke")[4:-1].split(","))) < 200
    assert parse(chart).xpath("//g[@class='contour-labels']/@fill") == [ldk.C.ink] * 2


@pytest.mark.parametrize(("mark", "options"), [("heatmap", {}), ("contour", {"filled": True})])
def test_a_colour_bar_is_as_faint_as_its_field(mark, options):
    chart, p = ldk.single()
    getattr(p, mark)(noise(0), opacity=0.5, fill_opacity=0.8, **options)
    assert set(parse(chart).xpath("//g[@class='colorbar']/rect/@opacity")) == {"0.4"}


def test_fitted_arrows_follow_the_flow_on_unequal_axes_and_keep_their_proportions():
    chart, p = ldk.single(xdom=(0, 100), ydom=(0, 1))
    p.quiver([20, 40], [0.2, 0.6], [[100, 200]] * 2, [[1, 2]] * 2)
    tails, tips = tails_and_tips(chart)
    along = np.outer([1, 2, 1, 2], [p.area.w, -p.area.h])
    assert (tips - tails) / along == pytest.approx(np.full((4, 2), ((tips - tails) / along)[0, 0]), rel=0.01)


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda p: p.contour([[1, 2]]), "from 2 × 2"),
        (lambda p: p.contour(noise(0), levels=[1, 0]), "must increase"),
        (lambda p: p.contour(noise(0), levels=0.5), r"a list, such as \[0.5\]"),
        (lambda p: p.contour(noise(0), levels=[0], filled=True), "from 2 to 100"),
        (lambda p: p.contour(noise(0), levels=[0, 1, 2], color=["red", "tan"]), "levels has 3"),
        (lambda p: p.contour(noise(0), noise(1)), "np.meshgrid"),
        (lambda p: p.heatmap(noise(0), colors="virdis"), "not 'virdis'"),
        (lambda p: p.quiver(Y, X, noise(0), noise(1)), "one vector for each point"),
        (lambda p: p.quiver(0, 0, 1, 1, scale=0), "above 0"),
    ],
)
def test_bad_arguments_fail_at_the_call(square, draw, message):
    with pytest.raises(ValueError, match=message):
        draw(square[1])


def test_two_colour_bars_stand_side_by_side():
    chart, p = ldk.single()
    p.heatmap(noise(0))
    p.dot([1, 2], [1, 2], by=[3, 4])
    first, second = (float(bar[0].get("x")) for bar in parse(chart).xpath("//g[@class='colorbar']"))
    assert p.area.x0 + p.area.w < first < second - 60 < 880 - 100
