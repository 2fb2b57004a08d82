"""Formulas: their numbers, their steps, and the holes that the typesetter fills."""

import re

from markdown_it.token import Token

from ldk.diagnostics import AuthorError, Location
from ldk.markdown.attributes import Attributes
from ldk.markdown.elements.inline_values import with_values
from ldk.markdown.elements.live_values import filled_slots, with_slots
from ldk.markdown.html.private import add_notes
from ldk.markdown.html.references import reference
from ldk.markdown.html.text import escape
from ldk.markdown.html.writer import Writer
from ldk.markdown.maths.display import ROW_MARK, Display, Row, shown_tag
from ldk.markdown.maths.packages import IN_PROSE, package_of, unknown_packages
from ldk.markdown.maths.tex import join, tokenize
from ldk.markdown.maths.typesetter import FormulaError
from ldk.markdown.words import words

# Pandoc leaves these out of slides too.
_LAYOUT_COMMANDS = words("""
    vspace hspace vfill hfill smallskip medskip bigskip newpage pagebreak clearpage noindent centering
    tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge pause
""")
_TEXT_COMMANDS = {"textbf": "strong", "emph": "em", "textit": "em", "underline": "u", "texttt": "code"}
_WORDS = {"LaTeX": "LaTeX", "TeX": "TeX", "newline": "<br/>", "ldots": "…", "dots": "…", "quad": "\u2003"}
_NOT_MATHS = (
    r"tabular\w*|table|figure|tikz\w*|center|itemize|enumerate|frame|minipage|algorithm\w*|verbatim|\w*block"
)
_STRUCTURE = re.compile(r"\\(?:begin|label|tag|nonumber|notag)(?![a-zA-Z])")
# MathJax prints a bare _, & or # in text, as in \text{log_odds}; KaTeX wants them escaped.
_TEXT = r"\\text(?:rm|it|bf|sf|tt)?\{(?:[^{}$\\]|\\[^(])*+\}"
_REFERENCE = r"\\(eq)?ref\s*\{([^{}]*)\}"
_FRAGMENT = r'<span class="enclosing ([^"]*\bfragment\b[^"]*)">'


def formula(writer: Writer, token: Token) -> None:
    if re.fullmatch(_NOT_MATHS, token.meta.get("environment", "").rstrip("*")):
        writer.warn(
            f"the LaTeX environment {token.meta['environment']} is not supported, so it is shown as code"
        )
        with writer.element("pre", Attributes("code"), block=token.block):
            writer.out.append(f"<code>{escape(token.content)}</code>")
        return
    _report_packages(writer, token.content)
    try:
        if token.meta["display"]:
            _display(writer, token)
        else:
            tex = _inline_tex(writer, _with_holes(writer, token.content))
            html = tex and _typeset(writer, tex, token.content, display=False)
            after = token.meta.get("after")
            writer.out.append(f'<span class="unbroken">{html}{after}</span>' if after else html)
    except FormulaError as error:
        raise _located(error, writer.here, token.content) from None


def definition(writer: Writer, token: Token) -> None:
    """Keeps the macros of a bare `\\newcommand`, or of a formula that is not shown."""
    _report_packages(writer, token.content)
    try:
        writer.macros.expand(with_values(writer, token.content))
    except FormulaError as error:
        writer.diagnostics.error(*_located(error, writer.here, token.content).args)


def _report_packages(writer: Writer, tex: str) -> None:
    for name in unknown_packages(tex):
        writer.warn(f"the TeX package {name} is not supported; define what you use of it with \\newcommand")


def shows_nothing(command: Token) -> bool:
    """The text in `\\small{text}` is no argument, and stays."""
    name = command.meta["name"]
    return name in ("vspace", "hspace", "note") or (
        name in _LAYOUT_COMMANDS and command.content[-1] not in "]}"
    )


def bare_command(writer: Writer, token: Token) -> None:
    """LaTeX in prose. What is not understood stays as text."""
    name = token.meta["name"]
    argument = token.content[len(name) + 1 :].lstrip("*")
    if name in ("eqref", "ref") and argument:
        number = reference(writer, argument[1:-1], named=False)
        writer.out.append(f"({number})" if name == "eqref" else number)
    elif name in _TEXT_COMMANDS and argument.startswith("{"):
        with writer.element(_TEXT_COMMANDS[name], block=False):
            writer.inline(argument[1:-1])
    elif name in _WORDS and argument in ("", "{}"):
        writer.out.append(_WORDS[name])
    elif name in IN_PROSE and argument and (name in ("ce", "pu") or writer.macros.affect(f"\\{name}")):
        token.meta["display"] = False
        formula(writer, token)
    elif name == "note" and argument.endswith("}"):  # Beamer's speaker note
        if writer.build.notes:
            add_notes(writer, lambda: writer.markdown(argument[argument.index("{") + 1 : -1]))
    elif name in _LAYOUT_COMMANDS:
        writer.warn(f"the LaTeX command \\{name} has no effect on a slide", once=True)
        if not shows_nothing(token):
            writer.inline(argument[1:-1] if argument.startswith("{") else argument)
    elif not writer.page.unclosed:
        writer.warn(f"the LaTeX command \\{name} is outside maths, so it is shown as written", once=True)
        writer.out.append(escape(token.content))


def _with_holes(writer: Writer, tex: str) -> str:
    return with_slots(writer, with_values(writer, tex))


def _inline_tex(writer: Writer, tex: str) -> str:
    if _STRUCTURE.search(tex):
        layout = Display(writer.macros.expand(tex))
        layout.number_as_one()
        return layout.tex()
    return join(writer.macros.expand(tex)).strip("\n") if writer.macros.affect(tex) else tex


def _display(writer: Writer, token: Token) -> None:
    attributes: Attributes = token.meta["attributes"]
    tex, number, rows = _with_holes(writer, token.content), "", 0
    if writer.macros.affect(tex):
        tex = join(writer.macros.expand(tex))
    if not tex.strip():
        return
    if attributes.id.startswith("eq-") or _STRUCTURE.search(tex):
        layout = Display(tokenize(tex))
        _number(writer, layout, attributes.id)
        if writer.scope.stepped_rows and len(layout.rows) > 1:
            rows = len(layout.rows)
        tex = layout.tex(stepped=bool(rows))
        number = "" if layout.whole.tag is None else _tag_html(writer, shown_tag(layout.whole))
    attributes.classes.insert(0, "math-display")
    bullet = writer.page.steps.bullet if token.block else None
    if bullet and "fragment" not in attributes.classes:
        attributes.classes.append("fragment")
        attributes.values["data-step"] = writer.step_attribute(bullet)
    with writer.element("span", attributes, block=token.block):
        steps = [writer.step_attribute(writer.page.steps.add()) for _ in range(rows)]
        writer.out.append(_typeset(writer, tex, token.content, display=True, row_steps=steps))
        if number:
            # A derivation's number waits for its first row.
            step = f' fragment" data-step="{steps[0]}' if steps else ""
            writer.out.append(f'<span class="equation-number{step}">{number}</span>')
    writer.page.steps.bullet = bullet and writer.page.steps.latest()


def _number(writer: Writer, layout: Display, label: str) -> None:
    if label.startswith("eq-"):
        layout.number_as_one()
        layout.whole.labels.append(label)
    rows: list[Row] = [*layout.rows, layout.whole]
    for row in rows:
        if row.tag is None and (row.labels or row.numbered):
            row.tag = writer.number("eq", "") or None
        for each in row.labels if row.tag else ():
            writer.number("eq", each, row.tag or "")


def _tag_html(writer: Writer, tag: str) -> str:
    if re.search(r"[\\$~{]", tag):
        return _typeset(writer, f"\\text{{{tag}}}", tag, display=False)
    return escape(tag)


def _typeset(
    writer: Writer, tex: str, written: str, *, display: bool, row_steps: list[str] | None = None
) -> str:
    here, typesetter = writer.here, writer.typesetter
    if "\\text" in tex:
        tex = re.sub(_TEXT, lambda text: re.sub(r"(?<!\\)[_&#]", r"\\\g<0>", text[0]), tex)
    tex = re.sub(r"(?<=\\href\{)[^{}]+", lambda address: writer.build.relink(address[0]), tex)
    # A value is yet to be computed, and a label may come later in the deck.
    if "\0" not in tex and not re.search(_REFERENCE, tex):
        typesetter.submit(tex, display=display)
    count = len(re.findall(r"\\htmlClass\s*\{[^{}]*\bfragment\b", tex)) if "fragment" in tex else 0
    class_steps = [writer.step_attribute(writer.page.steps.add()) for _ in range(count)]

    def html() -> str:
        try:
            result = typesetter.html(typesetter.submit(_completed(writer, tex, here), display=display))
        except FormulaError as error:
            writer.diagnostics.error(*_located(error, here, written).args)
            return f"<code>{escape(written)}</code>"
        result = filled_slots(writer, result)
        return _with_steps(result, row_steps or [], class_steps) if row_steps or class_steps else result

    return writer.holes.add(html)


def _with_steps(html: str, row_steps: list[str], class_steps: list[str]) -> str:
    remaining = iter(class_steps)
    html = re.sub(_FRAGMENT, lambda m: f'<span class="{m[1]}" data-step="{next(remaining, 0)}">', html)
    return re.sub(ROW_MARK, lambda m: f'<span class="fragment" data-step="{row_steps[int(m[1])]}">', html)


def _completed(writer: Writer, tex: str, location: Location) -> str:
    def number(match: re.Match[str]) -> str:
        target = writer.labels.find(match[2].strip(), location)
        text = writer.holes.text(target.number) if target else "??"
        return f"\\text{{({text})}}" if match[1] else f"\\text{{{text}}}"

    return writer.holes.fill(re.sub(_REFERENCE, number, tex))


def _located(error: FormulaError, start: Location, written: str) -> AuthorError:
    problem = str(error)
    if problem.startswith("Undefined control sequence: "):
        command = problem.partition(": ")[2]
        problem = f"{command} is unknown; check its spelling, or define it first with \\newcommand"
        if package := package_of(command):
            problem = f"{command} is unknown; load it with `header-includes: \\usepackage{{{package}}}`"
    excerpt = " ".join(written.split())
    excerpt = excerpt if len(excerpt) <= 50 else f"{excerpt[:49]}…"
    line = start.line + min(error.line, written.count("\n"))
    return AuthorError(Location(start.file, line), f"in the formula `{excerpt}`: {problem}")
