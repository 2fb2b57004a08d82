"""ipywidgets in cells."""

import base64
import contextlib
import io
import random
import re

import ipywidgets as widgets
import numpy as np
import pytest
from PIL import Image

from ldk.live.notebook.widget_controls import controls_of
from tests.course import GIF, cell
from tests.player.helpers import CURRENT, control, figure

IMPORTS = cell("""
    import ipywidgets as w
    from ipywidgets import fixed, interact
    from IPython.display import HTML, Image, Markdown, Math, clear_output, display
""")


def move(page, **values):
    for name, value in values.items():
        control(page, name).evaluate(
            """(input, value) => {
                input[input.type === "checkbox" ? "checked" : "value"] = value;
                input.dispatchEvent(new Event("input", { bubbles: true }));
            }""",
            value,
        )
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def controls(page):
    return {
        form.get("data-controls"): form.xpath(".//*[@name]/@name")
        for form in page.xpath("//*[@data-controls]")
    }


def printed(page):
    return [each.text_content().strip() for each in page.find_class("stdout")]


@pytest.mark.parametrize(
    ("widget", "stops", "default", "readouts"),
    [
        (widgets.IntSlider(4, 2, 8, 2), [2, 4, 6, 8], 4, "2 4 6 8"),
        (widgets.IntSlider(4, 0, 7, 3), [0, 3, 4, 6, 7], 4, "0 3 4 6 7"),
        (widgets.FloatSlider(0.2, min=0.1, max=0.3), [0.1, 0.2, 0.3], 0.2, "0.10 0.20 0.30"),
        (widgets.FloatSlider(0.25, min=0.1, max=0.3), [0.1, 0.2, 0.25, 0.3], 0.25, "0.10 0.20 0.25 0.30"),
        (widgets.FloatSlider(max=0.003, step=0.001), [0, 0.001, 0.002, 0.003], 0, "0.000 0.001 0.002 0.003"),
        (widgets.FloatSlider(max=0.2, readout_format=".0%"), [0, 0.1, 0.2], 0, "0% 10% 20%"),
        (widgets.IntSlider(0, 0, 2000, 1000, readout_format="$,d"), [0, 1000, 2000], 0, "$0 $1,000 $2,000"),
        (widgets.FloatLogSlider(10, min=-1, max=3, step=2), [0.1, 10, 1000], 10, "0.100 10.0 1.00e+3"),
        (widgets.BoundedIntText(1, 0, 2), [0, 1, 2], 1, "0 1 2"),
        (widgets.BoundedFloatText(max=0.2), [0, 0.1, 0.2], 0, "0.0 0.1 0.2"),
        (widgets.SelectionSlider(options=np.array([0.5, 2])), [0.5, 2], 0.5, "0.5 2.0"),
        (widgets.Play(min=1, max=6, step=2), [1, 3, 5], 1, "1 3 5"),
        (widgets.SelectionSlider(options=[("few", 9), ("many", 2)], value=2), [9, 2], 2, "few many"),
    ],
)
def test_sliders_have_the_notebooks_stops_and_read_outs(widget, stops, default, readouts):
    [made] = controls_of(widget, "x", play=False)
    assert [made.value(index) for index in range(len(made))] == stops
    assert made.value(made.default) == default
    assert " ".join(made.view("x")["readouts"] or map(made.readout, range(len(made)))) == readouts


def test_every_form_becomes_a_figure_named_after_its_function(course, any_platform):
    forms = """
        import functools
        @interact
        def bare(n=2, on=True):
            print("bare", n, on)
        @interact(n=(1, 5), unit=fixed("m"))
        def decorated(n, unit):
            return f"{n} {unit}"
        def called(kind, x=0.5, **rest):
            print(kind, x, rest)
        partial = functools.update_wrapper(functools.partial(called, k=1), called)
        w.interact_manual(partial, kind={"A": 7, "B": 8}, x=(0.0, 1.0))
        class Model:
            def show(self, n):
                print("method", n)
                return "not shown"
        box = w.interactive(Model().show, n=[3, 4])
        display(w.VBox([w.HBox(box.children[:-1]), box.children[-1]]))
        slider, play = w.IntSlider(6), w.Play()
        w.jslink((play, "value"), (slider, "value"))
        def wired(t):
            with w.Output():
                print("wired", t)
        display(w.HBox([play, w.Label("Time"), slider]), w.interactive_output(wired, {"t": slider}))
        interact(lambda a: a * 2, a=5)
    """
    course.write("deck.md", "## A\n" + IMPORTS + cell(forms))
    assert course.build().stderr == ""
    page = course.page()
    assert controls(page) == {
        "bare": ["n", "on"],
        "decorated": ["n"],
        "called": ["kind", "x"],
        "show": ["n"],
        "wired": ["t"],
        "interact": ["a"],
    }
    assert printed(page) == ["bare 2 True", "3 m", "7 0.5 {'k': 1}", "method 3", "wired 6", "10"]
    [wired] = page.xpath("//*[@data-controls='wired']")
    assert (wired.findtext(".//label"), len(wired.find_class("play"))) == ("Time", 1)


REPORT = """
def report(x, n, span, days, rate, kind, on):
    print(x, round(x * 2.675, 2), n / 4, f"{span[0]} to {span[1]}", days, f"{rate:.4f}", kind, on)
"""


def test_the_page_prints_what_the_function_does_at_the_notebooks_values(open_deck):
    wiring = """
interact(report, x=(-1.0, 1.0), n=7, span=w.IntRangeSlider(max=9), rate=w.FloatLogSlider(base=2),
         days=w.SelectionRangeSlider(options=["Mon 1", "Tue 2", "Fri 5"]), on=w.ToggleButton(),
         kind=w.RadioButtons(options=[("none", None), ("pair", (1, 2))]))
"""
    page = open_deck("## A\n" + IMPORTS + cell(REPORT + wiring))
    exec(REPORT, names := {})
    figure(page).wait_for()
    pick = random.Random(0).randrange
    for _ in range(8):
        x, n, a, b, first, last, rate = (pick(size) for size in (21, 29, 10, 10, 3, 3, 41))
        x, kind, on = (x - 10) / 10, pick(2), bool(pick(2))
        move(page, x=x, n=n - 7, span_from=a, span_to=b, days_from=first, days_to=last, rate=rate)
        move(page, kind=kind, on=on)
        days = tuple(["Mon 1", "Tue 2", "Fri 5"][index] for index in sorted((first, last)))
        with contextlib.redirect_stdout(io.StringIO()) as wanted:
            names["report"](x, n - 7, sorted((a, b)), days, 2 ** (rate / 10), [None, (1, 2)][kind], on)
        assert figure(page).text_content() == wanted.getvalue()
        assert page.locator(f"{CURRENT} output").first.text_content() == f"{x:.2f}".replace("-", "−")


def test_markdown_maths_html_and_tables_follow_the_sliders_without_a_sweep(course, open_page):
    shown = r"""
        import pandas as pd
        @interact(a=(-50.0, 50.0), b=(-50.0, 50.0))
        def line(a=1.0, b=2.0):
            print("cleared")
            clear_output(wait=True)
            display(Math(rf"y = {a:.1f}x {b:+.1f} + \sqrt{{2}}"))
            display(Markdown(f"It **{'rises' if a > 0 else 'falls'}** by {a:.1f}"))
            display(HTML(f'<p class="bar" style="width:{b + 60:.0f}px">a<br>&lt;b</p>'))
            if b < 0:
                display(Math(r"\mathbb{R}"))
            return pd.DataFrame({"sum": [a + b]})
    """
    course.write("deck.md", "## A\n" + IMPORTS + cell(shown))
    course.build()
    assert "swept" not in course.run("inspect", "decks/deck.md").output
    assert "font-family:KaTeX_AMS;" in course.text().replace('"', "")
    assert len(course.page().xpath("//p[@class='bar']/br")) == 1
    page = open_page(course.site / "deck.html")
    part = figure(page)
    part.wait_for()
    move(page, a=-3.5, b=-20)
    assert part.locator(".katex-html").first.text_content().replace("\u200b", "") == "y=−3.5x−20.0+2"
    assert part.locator("svg path").evaluate("(path) => path instanceof SVGPathElement")
    assert part.locator("p:has(strong)").text_content() == "It falls by -3.5"
    assert part.locator(".bar").get_attribute("style").rstrip(";") == "width:40px"
    assert part.locator("td").text_content() == "−23.5"
    assert "cleared" not in part.text_content()


STILL = """
    @interact(n=(1, 3), name="Ada")
    def greet(n, name):
        print(name * n)

    slider, out = w.IntSlider(4), w.Output()
    def moved(change):
        with out:
            clear_output()
            print("moved to", change.new)
    display(slider, out)
    slider.observe(moved, "value")

    low, high = w.IntSlider(1), w.IntSlider(9)
    low.observe(lambda change: setattr(high, "min", change.new), "value")
    interact(lambda a, b: print("between", a, b), a=low, b=high)

    own = w.IntSlider(5)
    interact(lambda a: print("own", own.value), a=own)
    display(w.IntSlider())
"""


def test_what_cannot_be_precomputed_shows_its_default_and_is_reported(course):
    course.write("deck.md", "## A\n" + IMPORTS + cell(STILL))
    warnings = course.build().stderr.splitlines()
    assert printed(course.page()) == ["AdaAda", "moved to 4", "between 1 9", "own 5"]
    assert controls(course.page()) == {"greet": ["n"]}
    assert [line.partition("deck.md:")[2][:26] for line in warnings] == [
        "9: warning: the Text for n",
        "19: warning: a callback ca",
        "22: warning: a callback ca",
        "26: warning: this function",
        "27: warning: this IntSlide",
    ]


def test_a_plot_may_be_made_beforehand_returned_or_drawn_only_at_some_stops(course):
    plots = """
        import matplotlib.pyplot as plt
        canvas, ax = plt.subplots()
        [line] = ax.plot([0, 1], [0, 1])
        @interact(k=(1, 3))
        def updated(k):
            line.set_ydata([0, 1 / k])
            ax.set_title(f"slope 1/{k}")
        @interact(k=(1, 3))
        def returned(k):
            return plt.plot([0, k])
        @interact(show=False)
        def later(show):
            if show:
                plt.plot([0, 1])
        @interact(show=False)
        def answer(show):
            if show:
                print(42)
    """
    page = course.show("## A\n" + IMPORTS + cell(plots))
    charts = page.xpath("//main//*[@class='figure-chart']/svg")
    assert [chart.get("data-figure") for chart in charts] == ["updated", "returned", "later"]
    assert "slope 1/2" in charts[0].text_content()
    assert list(controls(page)) == ["updated", "returned", "later", "answer"]
    assert printed(page) == []


def test_a_function_may_print_into_another_output_or_make_widgets(course):
    nested = """
        out = w.Output()
        def aside(a):
            with out:
                out.clear_output()
                print("aside", a)
        display(w.interactive(aside, a=3), out)
        @interact(letter=["a", "b"])
        def outer(letter):
            interact(lambda n: print(letter * n), n=(1, 3))
    """
    course.write("deck.md", "## A\n" + IMPORTS + cell(nested))
    assert "deck.md:15: warning: this function uses a widget itself" in course.build().stderr
    assert printed(course.page()) == ["aside 3", "aa"]
    assert controls(course.page()) == {"aside": ["a"], "interact": ["n"]}


SHARED = """
    import matplotlib.pyplot as plt
    rate, order = w.IntSlider(2, 1, 4), w.IntSlider(1, 1, 2)
    def curve(k, n):
        plt.title(f"curve {k} {n}")
        print("first", k * n)
    def half(speed):
        plt.title(f"half {speed}")
        print("second", 12 // speed)
    def wiped(n):
        clear_output()
        print("third", n)
    outputs = [(half, {"speed": rate}), (curve, {"k": rate, "n": order}), (wiped, {"n": order})]
    display(rate, order, w.HBox([w.interactive_output(*pair) for pair in outputs]))
"""


def test_outputs_that_share_a_widget_follow_one_control(course, open_page):
    shown = course.show("## A\n" + IMPORTS + cell(SHARED))
    assert controls(shown) == {"curve": ["k", "n"], "wiped": ["n"]}
    page = open_page(course.site / "deck.html")
    figure(page).first.wait_for()
    move(page, k=4)
    assert page.locator(".stdout").all_text_contents() == ["second 3\nfirst 4\n", "third 1\n"]
    assert page.locator("svg[data-figure] text", has_text=re.compile("half|curve")).all_text_contents() == [
        "half 4",
        "curve 4 1",
    ]


def test_printed_text_is_under_the_plot_when_the_controls_are_beside_it(open_deck):
    drawn = """
        import matplotlib.pyplot as plt
        @interact(a=(1, 2), b=(1, 2), c=(1, 2))
        def line(a, b, c):
            plt.plot([a, b, c])
            print("sum", a + b + c)
    """
    page = open_deck("## A\n" + IMPORTS + cell(drawn))
    chart, text, form, slide = (
        page.locator(selector).bounding_box()
        for selector in ("svg[data-figure]", ".stdout", "[data-controls]", CURRENT)
    )
    assert chart["x"] + chart["width"] <= form["x"]
    assert chart["y"] + chart["height"] <= text["y"] <= slide["y"] + slide["height"] - text["height"]
    assert text["x"] < chart["x"] + chart["width"] / 2
    assert chart["height"] > slide["height"] / 2


def test_a_cell_may_ask_whether_ipywidgets_is_installed(course):
    asking = "import importlib.util\nassert importlib.util.find_spec('ipywidgets')"
    page = course.show("## A\n" + cell(asking) + IMPORTS + cell("interact(lambda n: n, n=2)"))
    assert controls(page) == {"interact": ["n"]}


def test_clear_output_takes_plots_too_and_may_wait_for_the_next_output(course):
    frames = """
        import matplotlib.pyplot as plt
        def frames(count):
            for number in range(count):
                plt.title(f"frame {number}")
                plt.show()
                print("step", number)
                clear_output(wait=True)
        interact(frames, count=(1, 3))
        out = w.Output()
        display(out)
        for word in ("old", "new"):
            with out:
                print(word)
            out.clear_output(wait=True)
    """
    countdown = "for n in (3, 2, 1):\n    print(n)\n    clear_output(wait=True)"
    page = course.show("## A\n" + IMPORTS + cell(frames) + cell(countdown))
    assert page.xpath("//main//text[contains(., 'frame')]/text()") == ["frame 1"]
    assert printed(page) == ["step 1", "new", "1"]


def test_the_inline_backends_settings_and_raw_displays_work(course):
    raw = """
        from IPython.display import display_html
        from matplotlib_inline.backend_inline import set_matplotlib_formats
        set_matplotlib_formats("retina")
        display_html("<u>still</u>", raw=True)
        interact(lambda n: display_html(f"<u>live {n}</u>", raw=True), n=(1, 3))
    """
    assert course.show("## A\n" + IMPORTS + cell(raw)).xpath("//main//u/text()") == ["still", "live 2"]


def test_mistakes_have_their_line_and_state(course):
    failing = "@interact(n=(-2, 4))\ndef share(n):\n    print(1 / n)"
    course.write("deck.md", "## A\n" + IMPORTS + cell(failing) + cell("interact(lambda s: missing, s='')"))
    _, first, last = course.errors()
    assert "deck.md:11: figure share fails at n=0: ZeroDivisionError" in first
    assert "deck.md:15: NameError" in last


def test_a_fixed_value_is_a_dependency_and_outside_data(course):
    summary = "import numpy as np\nmarks = np.loadtxt('marks.txt')\n" + (
        "interact(lambda cut, data: print((data > cut).sum()), cut=(0, 99), data=fixed(marks))"
    )
    course.write("deck.md", "## A\n" + IMPORTS + cell(summary))
    course.write("marks.txt", "31.25 77.5 58.125 90.75")
    assert course.printed() == ["3\n"]
    assert "(whole)" not in course.run("inspect", "decks/deck.md").output
    assert "58.125" not in course.text()
    course.write("deck.md", "## A\n" + IMPORTS + cell(summary.replace("fixed(marks)", "fixed(marks / 2)")))
    assert course.printed() == ["0\n"]


def test_ipythons_display_works_outside_figures_and_hidden_output_stays_hidden(course):
    png = course.write("dot.png", b"")
    Image.open(io.BytesIO(GIF)).save(png)
    shown = """
        print("gone")
        clear_output()
        display(Markdown("**b**"), Image("dot.png"))
        with w.Output():
            print("SECRET")
    """
    hidden = cell("interact(lambda n: print('SECRET'), n=1)", include=False)
    page = course.show("## A\n" + IMPORTS + cell(shown) + hidden)
    assert page.xpath("//main//strong/text()") == ["b"]
    assert base64.b64decode(page.xpath("//main//img/@src")[0].partition(",")[2]) == png.read_bytes()
    assert printed(page) == []
    assert "SECRET" not in course.text()


def test_a_deck_without_widgets_loads_none_of_this(course):
    loaded = "import sys\nprint([name for name in ('IPython', 'ipywidgets', 'numpy') if name in sys.modules])"
    assert printed(course.show("## A\n" + cell(loaded))) == ["[]"]
