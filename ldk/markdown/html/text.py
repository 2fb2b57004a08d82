"""Plain text on its way into HTML, and out of it."""

import re

_TYPOGRAPHY = re.compile(r"""["']|---?|\.\.\.""")
_MARKS = {"--": "–", "---": "—", "...": "…"}


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def typographic(text: str, before: str) -> str:
    """Curly quotes, dashes and ellipses. `before` is the character that precedes the text."""

    def replace(match: re.Match[str]) -> str:
        if match[0] in _MARKS:
            return _MARKS[match[0]]
        previous = text[match.start() - 1] if match.start() else before
        opens = (
            previous.isspace()
            or previous in "([{-–—/="
            or (previous in "\"'" and text[match.end() :][:1].isalpha())
        )
        if match[0] == '"':
            return "“" if opens else "”"
        return "‘" if opens and not re.match(r"\d\ds", text[match.end() : match.end() + 3]) else "’"

    return _TYPOGRAPHY.sub(replace, text)


def plain_text(html: str) -> str:
    if "<" in html:
        html = re.sub(r'<sup class="footnote-ref">\d+</sup>|<[^<>]*>', "", html.replace("<br/>", " "))
    if "&" in html:
        from html import unescape

        html = unescape(html)
    return " ".join(html.split())
