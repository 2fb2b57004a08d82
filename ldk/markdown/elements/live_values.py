"""`{{< value NAME.PART >}}`, in prose or within a formula.

A formula is typeset once, with a long number in each value's place. KaTeX sets that number as it
would any other, in the picture and in the MathML, and there it is swapped for the value's element.
"""

import re
from typing import Any

from ldk.diagnostics import AuthorError
from ldk.markdown.html.writer import Writer
from ldk.markdown.model import ShowValue

_SHORTCODE = r"\{\{<\s*value\b([^<>]*)>\}\}"
_MARK = "7039158264"
_SLOT = _MARK + r"(\d{6})"


def live_value(writer: Writer, name: str, setting: Any) -> str:
    if not name:
        raise AuthorError(writer.here, "this shortcode needs a name: {{< value FIGURE.PART >}}")
    return writer.ask(ShowValue(writer.here, name, setting))


def with_slots(writer: Writer, tex: str) -> str:
    """Each is a group, so that it is one argument."""
    first = writer.line

    def slot(match: re.Match[str]) -> str:
        writer.line = first + tex.count("\n", 0, match.start())
        name = match[1].strip().strip("\"'")
        writer.slots.append((live_value(writer, name, "maths"), live_value(writer, name, "mathml")))
        writer.line = first
        return f"{{{_MARK}{len(writer.slots) - 1:06}}}" + "\n" * match[0].count("\n")

    return re.sub(_SHORTCODE, slot, tex) if "{{<" in tex else tex


def filled_slots(writer: Writer, html: str) -> str:
    if _MARK not in html or not writer.slots:
        return html

    def token(match: re.Match[str]) -> str:
        """A value is a token of its own, with the attributes of the one that held its slot."""
        tag, attributes, pieces = match[1], match[2], re.split(_SLOT, match[3])
        if len(pieces) == 1:
            return match[0]
        values = (writer.holes.fill(writer.slots[int(number)][1]) for number in pieces[1::2])
        pieces[1::2] = (value.replace("<mn", f"<mn{attributes}", 1) for value in values)
        pieces[::2] = (text and f"<{tag}{attributes}>{text}</{tag}>" for text in pieces[::2])
        return f"<mrow>{''.join(pieces)}</mrow>"

    mathml, end, picture = html.partition("</math>")
    # The TeX would keep the slots' numbers.
    mathml = re.sub(r"(?s)<annotation\b.*?</annotation>", "", mathml)
    mathml = re.sub(r"<(mn|mtext|mi|mo)\b([^<>]*)>([^<>]*)</\1>", token, mathml)
    return mathml + end + re.sub(_SLOT, lambda slot: writer.slots[int(slot[1])][0], picture)
