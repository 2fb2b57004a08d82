"""Values in the exports, and overflow that only some state causes."""

import re

from pypdf import PdfReader

from tests.commands.publishing.helpers import succeed
from tests.course import cell

FIGURE = cell("""
    import pandas as pd
    import ldk

    @ldk.figure(n=ldk.slider(1, 400, value=4))
    def root(n):
        digits = "1234567890" * 15 if n == 400 else "1"
        table = pd.DataFrame({"n": [n] * (1 + n // 100)})
        return {"root": f"{n ** 0.5:.1f}", "digits": digits, "table": table}
""")


def test_both_exports_follow_the_steps(course):
    values = "It is {{< value root.root >}} and $\\sqrt{ {{< value root.n >}} }$.\n\n{{< set root n=169 >}}"
    course.write("deck.md", f"## Roots\n\n{FIGURE}{values}")
    succeed(course, "export", "pdf", "--steps")
    succeed(course, "export", "svg", "--steps")
    text = PdfReader(next(course.root.rglob("deck.pdf"))).pages[-1].extract_text()
    assert "It is 13.0 and" in " ".join(text.split())
    svg = next(course.root.rglob("02-roots.svg")).read_text("utf-8")
    assert (svg.count(">13.0<"), svg.count(">169</td>"), svg.count(">169</mn>")) == (1, 2, 1)


def test_check_finds_overflow_at_some_state(course):
    wide = "## Wide\n\n{{< figure root >}}\n\n$$ x = {{< value root.digits >}} $$\n\n"
    tall = "## Tall\n\n<style>#tall td { padding: 60px }</style>\n\n{{< figure root >}}\n"
    course.write("deck.md", f"## Sound\n\n{FIGURE}{wide}{tall}")
    result = course.run("check")
    assert result.exit_code == 1
    assert "Sound" not in result.output
    assert re.search(r'too wide and overflows, so the slide "Wide" .* live values', result.output)
    assert re.search(r"overflows .* at n=400", result.output)
