"""Our pictures in Chromium, beside matplotlib's own rendering of the same figure."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from lxml import html
from matplotlib import colors, offsetbox, patches, patheffects, text, transforms
from PIL import Image
from scipy import ndimage

import ldk
from ldk.live.artists.paints import LINE_SCALE
from tests.live.plots.gallery import DRAWN, GX, GY, SWEPT, TRACED, X

# The plot of each panel, which is its window less a bleed of 3 px.
AREAS = """() => [...document.querySelectorAll(".panel > svg:first-of-type > rect:first-child")]
  .map((rect) => ["x", "y", "width", "height"].map((name) => +rect.getAttribute(name)))"""


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page(viewport={"width": 1200, "height": 620})


@pytest.fixture(autouse=True)
def _no_open_plots():
    yield
    plt.close("all")


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), float)


def ours(page, chart, hidden):
    page.set_content(f"<style>body{{margin:0}}{hidden}{{visibility:hidden}}</style>{chart.to_svg()}")
    return pixels(page.screenshot(clip={"x": 0, "y": 0, "width": chart.w, "height": chart.h}))


def theirs(figure, chart, dpi):
    figure.set_size_inches(chart.w / dpi + 1e-6, chart.h / dpi + 1e-6)
    figure.savefig(saved := io.BytesIO(), format="png", dpi=dpi)
    return pixels(saved.getvalue())


def unmatched(one, other):
    """The pixels of either picture whose colour the other has nowhere near. Marks differ a little in size."""
    one, other = (ndimage.gaussian_filter(picture, (1, 1, 0)) for picture in (one, other))
    found = np.zeros(one.shape[:2], bool)
    for a, b in ((one, other), (other, one)):
        low, high = (spread(b, (7, 7, 1)) for spread in (ndimage.minimum_filter, ndimage.maximum_filter))
        found |= ((a < low - 60) | (a > high + 60)).any(axis=2)
    return found


def read_beside_matplotlib(page, function):
    """With matplotlib's axes moved to where our plots are, and no text, whose font differs."""
    chart = ldk.figure(lambda: function(1.3, 4))()
    picture, areas = ours(page, chart, "text,.axes"), page.evaluate(AREAS)
    function(1.3, 4)
    figure = plt.gcf()
    all_axes = [axes for axes in figure.axes if axes.get_label() != "<colorbar>"]
    places = list(dict.fromkeys(axes.get_position(original=True).bounds for axes in all_axes))
    owners = [places.index(axes.get_position(original=True).bounds) for axes in all_axes]
    inside = np.zeros(picture.shape[:2], bool)
    for axes, owner in zip(all_axes, owners, strict=True):
        x, y, w, h = areas[owner]
        axes.set_aspect("auto")
        axes.set_position((x / chart.w, 1 - (y + h) / chart.h, w / chart.w, h / chart.h))
        axes.set_axis_off()
        inside[round(y) + 4 : round(y + h) - 4, round(x) + 4 : round(x + w) - 4] = True
    for artist in [*figure.findobj(plt.matplotlib.legend.Legend), *set(figure.axes) - set(all_axes)]:
        artist.set_visible(False)
    for words in figure.findobj(text.Text):
        words.set_alpha(0)
    return picture, theirs(figure, chart, 72 * LINE_SCALE), inside


# Boxes and arrows follow the size of their text, and spines are hidden with the axes.
@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
@pytest.mark.parametrize("name", [name for name in TRACED | SWEPT if name not in ("notes", "asides")])
def test_the_reader_draws_what_matplotlib_draws(page, name):
    picture, wanted, inside = read_beside_matplotlib(page, (TRACED | SWEPT)[name])
    assert (wanted[inside].min(axis=1) < 200).sum() > 500
    assert unmatched(picture, wanted)[inside].sum() < 25


def test_the_comparison_sees_one_missing_dot(page):
    extra = iter([[], [3]])
    picture, wanted, inside = read_beside_matplotlib(
        page, lambda a, n: plt.plot([0, 6], [0, 6], "-", dots := next(extra), np.add(dots, 1), "o")
    )
    assert unmatched(picture, wanted)[inside].sum() >= 25


@pytest.mark.parametrize("name", DRAWN)
def test_its_own_drawing_is_kept(page, name):
    def without_words():
        DRAWN[name](1.3, 4)
        for axes in plt.gcf().axes:
            axes.tick_params(labelbottom=False, labelleft=False)
            axes.legend_ = None
        for words in plt.gcf().findobj(text.Text):
            words.set_alpha(0)

    chart = ldk.figure(without_words)()
    without_words()
    wanted = theirs(plt.gcf(), chart, chart.h / plt.gcf().get_figheight())
    assert unmatched(ours(page, chart, "text"), wanted).sum() < 25


def tick_labels(draw, axis):
    svg = html.fromstring(ldk.figure(lambda: draw() and None)().to_svg())
    return [[each.text for each in group] for group in svg.find_class(f"{axis}-ticks")]


def test_a_short_panel_has_at_least_two_ticks():
    def strips():
        return [axes.set_ylim(0.2, 9.8) for axes in plt.subplots(4)[1]]

    assert [len(labels) >= 2 for labels in tick_labels(strips, "y")] == [True] * 4


def test_a_square_plot_has_the_same_ticks_along_both_axes():
    def square():
        return plt.gca().set(xlim=(-2, 2), ylim=(-2, 2), aspect="equal")

    assert tick_labels(square, "x") == tick_labels(square, "y") == [["−2", "−1", "0", "1", "2"]]


def test_equal_axes_show_all_that_matplotlib_shows():
    def flat():
        plt.plot([0, 10], [0, 0])
        return plt.axis("equal")

    [labels] = tick_labels(flat, "y")
    flat()
    plt.gcf().canvas.draw()
    assert plt.ylim()[1] > 4
    assert "4" in labels


@pytest.mark.parametrize("scale", ["linear", "log"])
def test_bars_reach_as_far_as_in_matplotlib(scale):
    def bars():
        plt.bar([1, 2, 3, 9, 12], [5, 0.2, 0, np.nan, 0], [1, -1, 1, 1, 0], bottom=[0, 3, 0.1, 7, 40])
        plt.yscale(scale)
        found.append([*plt.xlim(), *plt.ylim()])

    found = []
    ldk.figure(bars)()
    bars()
    assert found[0] == pytest.approx(found[-1])


def _clipped():
    plt.imshow(GX).set_clip_path(patches.Circle((9, 9), 5, transform=plt.gca().transData))


UNREAD = {
    "a half-filled marker": lambda: plt.plot(X, "o", fillstyle="left"),
    "a line with coloured gaps": lambda: plt.plot(X, "--", gapcolor="r"),
    "a path effect": lambda: plt.text(0, 0, "a", path_effects=[patheffects.withStroke()]),
    "hatching": lambda: plt.contourf(GX, hatches=["/"]),
    "a clip path": _clipped,
    "a smoothed image": lambda: plt.imshow(np.eye(3), interpolation="bicubic"),
    "a colour map with": lambda: plt.imshow(GX, cmap=plt.get_cmap("gray").with_extremes(over="r")),
    "a colour bar of given steps": lambda: plt.colorbar(
        plt.imshow(GX, norm=colors.BoundaryNorm([0, 1, 2], 256))
    ),
    "a mesh that is bent": lambda: plt.pcolormesh(GX + GY, GY, GX, shading="gouraud"),
    "a collection with offsets": lambda: plt.hexbin(X, X, gridsize=3),
    "class Table": lambda: plt.table([["a"]]),
    "class AnchoredText": lambda: plt.gca().add_artist(offsetbox.AnchoredText("a", "center")),
    "class SecondaryAxis": lambda: plt.gca().secondary_xaxis("top"),
    "a second x axis": lambda: plt.gca().twiny(),
    "axes placed by hand": lambda: (plt.gca(), plt.axes((0.5, 0.5, 0.2, 0.2))),
    "outside the axes": lambda: (plt.gca(), plt.figtext(0.5, 0.5, "draft")),
    "text outside": lambda: plt.text(0.5, -0.2, "aside", transform=plt.gca().transAxes),
    "coordinates that are neither": lambda: plt.plot(X, transform=transforms.IdentityTransform()),
    "a coloured background": lambda: plt.figure(facecolor="k").gca(),
    "more names": lambda: plt.bar([f"name {n}" for n in range(60)], X),
}


@pytest.mark.parametrize("reason", UNREAD)
def test_what_the_reader_does_not_know_is_left_to_matplotlib(reason):
    figure = ldk.figure(lambda: UNREAD[reason]() and None)
    figure()
    [route] = figure.routes
    assert reason in route


def test_every_text_is_kept():
    def worded():
        figure, axes = plt.subplots()
        axes.bar(["name"], [1], label="entry")
        axes.set(title="title", xlabel="across", ylabel="up")
        axes.set_title("left", loc="left")
        axes.annotate("note", (0, 1))
        axes.legend(title="heading")
        axes.twinx().set_ylabel("second")
        figure.suptitle("$5 in all")
        figure.legend([patches.Patch()], ["shared"])
        figure.colorbar(plt.cm.ScalarMappable(), ax=axes, label="scale")

    figure = ldk.figure(worded)
    svg = figure().to_svg()
    assert list(figure.routes) == [""]
    words = [
        "name",
        "entry",
        "title",
        "across",
        "up",
        "left",
        "note",
        "heading",
        "second",
        "$5 in all",
        "shared",
        "scale",
    ]
    assert [word for word in words if f">{word}<" not in svg] == []
