"""Plain text on its way into HTML, and out of it."""

import re
from html import unescape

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
    if "<math" in html or "<su" in html:
        html = _with_plain_maths(html)
    if "<" in html:
        html = re.sub(r'<sup class="footnote-ref">\d+</sup>|<[^<>]*>', "", html.replace("<br/>", " "))
    return " ".join(unescape(html).split())


def _with_plain_maths(html: str) -> str:
    """Without its layout, 10³ would read as 103."""
    from ldk.markdown.maths.plain import plain_formula, script

    parts = re.split(r'(?s)<span class="katex-mathml">(<math.*?</math>)</span>', html)
    parts[1::2] = (escape(plain_formula(mathml)) for mathml in parts[1::2])
    parts[2::2] = map(_after_span, parts[2::2])  # KaTeX's picture of the formula follows its MathML
    return re.sub(
        r"<(su[pb])>([^<>]*)</\1>",
        lambda tag: (
            script("^" if tag[1] == "sup" else "_", tag[2]) if re.search(r"\d|^.$", tag[2]) else tag[2]
        ),
        "".join(parts),
    )


def _after_span(html: str) -> str:
    depth = 0
    for tag in re.finditer(r"<(/?)span\b[^<>]*>", html):
        depth += -1 if tag[1] else 1
        if depth <= 0:
            return html[tag.end() :]
    return html
