"""Makes selectors that were written for reveal.js select the same things in our markup."""

import re

# As in Quarto, these outrank `.reveal h1`, so that a heading can be read on any slide's background.
CONTRAST_RULES = (
    "section:is(.has-dark-background,.has-light-background) :is(h1,h2,h3,h4,h5,h6){color:var(--ink)}"
)

_SELECTOR = re.compile(r"(?<![^{};])[^{};]++(?=\{)")
_SECTION = ":is(:where(.slide-canvas)>section)"
_END = r"(?![\w-])"
# A slide's content is one level deeper here than in reveal.js.
_BEFORE_CONTENT = re.compile(
    rf"(?:(?<![\w.#-])section|\.slide|\.level[12]|[.#]title-slide|\.quarto-title-block){_END}[^\s>+~,]*\s*>"
    r"(?!\s*(?:section|foreignObject|(?:div)?\.slide-|\.title-curves))"
)
# Each replacement is as specific as what it replaces, so that the author's rules rank as they did.
_MEANINGS = {
    rf"\.slides\s*>\s*section{_END}(?:\s*>\s*section{_END})?": f".slides {_SECTION}",
    rf"(?<!svg)\.slide{_END}": ":is(.slide-canvas:where(:not(.title-slide))>:where(section))",
    rf"\.level1{_END}": ":is(.section-slide>:where(section))",
    rf"\.level2{_END}": ":is(.content-slide>:where(section))",
    rf"\.present{_END}": ":is(.slide-canvas>:where(section))",
    rf"\.quarto-title-block{_END}": ":is(.title-slide>:where(section))",
    r"(?<=section)#(?P<id>[\w-]+)": ":is(#{id} :where(.slide-canvas>section))",
    r"(?<![^\s>,])#(?P<name>[\w-]+)(?=\s*(?:,|$|>:where))": (
        ":is(#{name}:where(:not(svg.slide)),#{name}:where(svg.slide) :where(.slide-canvas>section))"
    ),
    rf"\.quarto-title-(?P<part>authors|author-name|author|affiliation){_END}": ".{part}",
    rf"\.sourceCode{_END}": ":is(.code-block,.code,.code>:where(code))",
}
# In a theme, this is reveal's name for a section's opener. In a `css:` file it is our title slide.
_THEME_MEANINGS = {
    rf"(?<!\.slide-canvas)\.title-slide{_END}": ":is(.section-slide>:where(section))",
    r"\.slide-background:first-child": ":is(.slide-canvas.title-slide>:where(section))",
    **_MEANINGS,
}


def translated(css: str, *, is_theme: bool) -> str:
    meanings = _THEME_MEANINGS if is_theme else _MEANINGS
    names = re.compile("|".join(f"(?P<rule{i}>{pattern})" for i, pattern in enumerate(meanings)))
    ours = {f"rule{i}": meaning for i, meaning in enumerate(meanings.values())}

    def meaning(name: re.Match[str]) -> str:
        return ours[name.lastgroup or ""].format_map(name.groupdict())

    def selector(written: re.Match[str]) -> str:
        return names.sub(meaning, _BEFORE_CONTENT.sub(r"\g<0>:where(.slide-body)>", written[0]))

    return _SELECTOR.sub(selector, css)
