"""Places in the HTML for what is known only later: a typeset formula, a cell's output, a step's number.

A hole is its index between two NULs, which no deck's text can hold.
"""

import re
from collections.abc import Callable

from ldk.markdown.html.text import escape, plain_text

_UNREPEATED = "id|data-step|data-value|data-tables"


class Holes:
    def __init__(self) -> None:
        self._values: list[Callable[[], str]] = []

    def add(self, value: Callable[[], str]) -> str:
        self._values.append(value)
        return f"\0{len(self._values) - 1}\0"

    def escaped(self, value: Callable[[], str]) -> str:
        return self.add(lambda: escape(value()))

    def escaped_text(self, html: str) -> str:
        """A hole for the plain text of `html`, as an attribute may hold it."""
        return html and self.escaped(lambda: self.text(html))

    def without_marks(self, html: str) -> str:
        """A heading's HTML to repeat elsewhere: without its footnote marks, links, ids and steps."""
        marks = rf'<sup class="footnote-ref">\d+</sup>|</?a\b[^<>]*>| (?:{_UNREPEATED})="[^"<>]*"'
        return html and self.add(
            lambda: re.sub(marks, "", self.fill(html)).replace('class="fragment', 'class="')
        )

    def fill(self, html: str) -> str:
        if "\0" not in html:
            return html
        parts = html.split("\0")
        parts[1::2] = (self.fill(self._values[int(index)]()) for index in parts[1::2])
        return "".join(parts)

    def text(self, html: str) -> str:
        return plain_text(self.fill(html))
