import random

import pytest

import ldk
from ldk.plot.svg import to_svg
from ldk.plot.text import maths
from ldk.plot.text.label import Label
from ldk.plot.text.metrics import text_width
from tests.plot.helpers import marks, parse, text_of


def test_widths_are_the_fonts_advances():
    # From the hmtx tables of Noto Sans, in thousandths of an em.
    assert text_width("0") == pytest.approx(0.572)
    assert text_width("AV") == pytest.approx(0.639 + 0.600)
    assert text_width("A", True) == pytest.approx(0.690, abs=0.003)
    assert text_width("x\u0304") == text_width("x")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"$\alpha\Omega\lambda$", "αΩλ"),
        (r"$\bar x=-1$", "x\u0304 = −1"),
        (r"a $\to$ b", "a → b"),
        (r"$\frac{a+b}{2} \frac12 \sqrt{n}$", "(a+b)/2 1/2 √n"),
        (r"$\frac{1}{2a}$", "1/(2a)"),
        (r"$\mathbb{R} \mathcal N \text{if a-b}$", "ℝ 𝒩 if a-b"),
        (r"$\log\theta$", "log θ"),
        ("$n = $5", "n = 5"),
        ("$5 to $10", "$5 to $10"),
        ("$5-$10", "$5-$10"),
        ("cost ($) and price ($)", "cost ($) and price ($)"),
        (r"\$x\$", "$x$"),
    ],
)
def test_maths(source, text):
    assert Label(source).text == text


def test_scripts_are_small_shifted_and_stacked(square):
    chart, p = square
    p.text(1, 1, "$x_{12}^3$!")
    x, low, high, rest = marks(chart, "tspan")
    assert [span.text for span in (x, low, high, rest)] == ["x", "12", "3", "!"]
    assert (x.get("font-style"), low.get("font-size"), rest.get("font-size")) == ("italic", "72%", None)
    shifts = [float(span.get("dy")[:-2]) * scale for span, scale in ((low, 0.72), (high, 0.72), (rest, 1))]
    assert shifts[0] > 0 > shifts[0] + shifts[1]
    assert sum(shifts) == pytest.approx(0, abs=0.002)
    # Back over two digits, and on by the little that a slanted x leans out.
    assert float(high.get("dx")[:-2]) == pytest.approx(-2 * 0.572 + 0.027 / 0.72, abs=0.002)


def test_an_accent_on_a_greek_letter_is_raised_over_it_and_takes_no_width():
    label = Label(r"$\hat\beta$")
    letter, hat = label.element({}).children
    assert (letter.text, hat.text, hat.attrs["dx"][0], hat.attrs["dy"][0]) == ("β", "ˆ", "-", "-")
    assert label.width == Label(r"$\beta$").width


@pytest.mark.parametrize(
    ("source", "message"),
    [(r"$\nope$", "not supported"), ("$x^{2$", "braces"), ("$x^$", "nothing to act on"), ("$\beta$", 'r"…"')],
)
def test_bad_maths(square, source, message):
    with pytest.raises(ValueError, match=message):
        square[1].header(source)


def test_any_formula_is_drawn_or_explained():
    rng = random.Random(4)
    tokens = [
        *"{}^_ x1=-$",
        *[
            r"\hat",
            r"\vec",
            r"\overline",
            r"\frac",
            r"\sqrt",
            r"\text",
            r"\mathbb",
            r"\beta",
            r"\,",
            r"\left",
            r"\right",
            r"\binom",
            r"\rm",
            *"[](",
            r"\sim",
            r"\log",
        ],
    ]
    drawn = 0
    for _ in range(3000):
        source = "$" + "".join(rng.choices(tokens, k=rng.randint(1, 8))) + "$"
        try:
            drawn += bool(to_svg(Label(source).element({})))
        except ValueError as error:
            assert "in the figure text" in str(error)
    assert drawn > 500
    with pytest.raises(ValueError, match="at most"):
        maths.parse("$" + "{" * 5000 + "x" + "}" * 5000 + "$")


def test_text_stays_text():
    odd = '</svg> <b> & ]]> {{ x }}  "two"'
    chart, p = ldk.single(xlab=odd, title=odd + "\0")
    p.dot([odd, "bell\a"], 1, label=odd)
    p.text(0, 1, "a\x00b\ud800")
    p.header(odd)
    p.legend()
    texts = [text_of(text) for text in parse(chart).iter("text")]
    assert texts.count(odd) == 4
    assert {"a\ufffdb\ufffd", "bell\ufffd"} <= set(texts)
    assert parse(chart).findtext("title").startswith("</svg> <b>")


def test_a_line_break_starts_a_line(square):
    chart, p = square
    p.text(1, 5, "one\n$x$", size=10)
    assert [(text_of(text), text.get("y")) for text in marks(chart, "text")] == [
        ("one", "150"),
        ("x", "163.6"),
    ]


def test_pale_text_is_darkened_wherever_it_is_written(square):
    chart, p = square
    p.header("a", fill=ldk.C.green)
    p.text(1, 1, ["b"], color=[ldk.C.green])
    chart.add(ldk.el("text", {"fill": ldk.C.green}, "c"))
    assert [text.get("fill") for text in marks(chart, "text")] == ["#447a18"] * 3
