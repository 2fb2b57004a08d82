"""A displayed formula as rows, so that each can have its own number, label and step."""

import re
from dataclasses import dataclass, field

from ldk.markdown.maths.tex import Reader, join
from ldk.markdown.maths.typesetter import FormulaError

# What each environment of rows becomes: without numbers of its own, and with them.
_FORMS = {
    **dict.fromkeys(("align", "flalign", "eqnarray", "aligned", "split"), ("aligned", "align*")),
    **dict.fromkeys(("gather", "gathered", "multline", "multlined"), ("gathered", "gather*")),
    **dict.fromkeys(("alignat", "alignedat"), ("alignedat", "alignat*")),
}
_NUMBERING_ROWS = ("align", "flalign", "eqnarray", "gather", "alignat")
_WRAPPERS = ("equation", "displaymath", "math", "subequations")
ROW_MARK = r'<span class="enclosing" data-row="(\d+)">'


@dataclass
class Row:
    cells: list[list[str]] = field(default_factory=lambda: [[]])
    labels: list[str] = field(default_factory=list)
    tag: str | None = None  # TeX, in text mode
    bare_tag: bool = False  # \tag*: no parentheses
    numbered: bool | None = None  # None where nothing says
    gap: str = ""  # the [2pt] after its \\


class Display:
    """`whole` holds what comes before the first environment of rows, and the marks of the formula as one."""

    def __init__(self, tokens: list[str]) -> None:
        self.whole = Row()
        self.rows: list[Row] = []
        self._environment = ""
        self._argument = ""
        self._after: list[str] = []
        reader = Reader(tokens)
        depth, target = 0, self.whole.cells[0]
        while reader:
            token = reader.take()
            name = _environment(token)
            if name.rstrip("*") in _WRAPPERS:
                if name == "equation" and self.whole.numbered is None:
                    self.whole.numbered = True
            elif name.rstrip("*") in _FORMS and not depth and not self.rows and token.startswith("\\begin"):
                self._read_rows(name, reader)
                target = self._after
            elif not _read_mark(token, reader, self.whole):
                depth += _nesting(token)
                target.append(_inner_form(token))
        self._share_numbers()

    def _read_rows(self, name: str, reader: Reader) -> None:
        self._environment = name
        self._argument = f"{{{reader.word()}}}" if name.startswith(("alignat", "alignedat")) else ""
        self.rows.append(row := Row())
        depth, token = 0, ""
        while reader and ((token := reader.take()) != f"\\end{{{name}}}" or depth):
            if token == "&" and not depth:
                row.cells.append([])
            elif token in ("\\\\", "\\cr") and not depth:
                row.gap = _gap(reader)
                self.rows.append(row := Row())
            elif token in ("\\intertext", "\\shortintertext"):
                self.rows.insert(-1, Row([["\\text", "{", *reader.argument(), "}"]], numbered=False))
            elif not _read_mark(token, reader, row):
                depth += _nesting(token)
                row.cells[-1].append(_inner_form(token))
        if token != f"\\end{{{name}}}":
            raise FormulaError(
                f"\\begin{{{name}}} is never closed; check its braces, and end it with \\end{{{name}}}"
            )
        if len(self.rows) > 1 and len(row.cells) == 1 and not join(row.cells[0]).strip():
            self.rows[-2].labels += self.rows.pop().labels

    def _share_numbers(self) -> None:
        """Rows keep their own marks in an environment that numbers them, or when several have one."""
        marked = [row for row in self.rows if row.labels or row.tag is not None]
        alone = not join(self.whole.cells[0] + self._after).strip()
        if alone and (self._environment.rstrip("*") in _NUMBERING_ROWS or len(marked) > 1):
            for row in self.rows:
                if row.numbered is None and self._environment in _NUMBERING_ROWS:
                    row.numbered = True
        else:
            self.number_as_one()
            if self._environment == "multline" and self.whole.numbered is None:
                self.whole.numbered = True

    def number_as_one(self) -> None:
        for row in self.rows:
            self.whole.labels += row.labels
            if row.tag is not None:
                self.whole.tag, self.whole.bare_tag = row.tag, row.bare_tag
            row.labels, row.tag, row.numbered = [], None, None

    def tex(self, *, stepped: bool = False) -> str:
        """With `stepped`, each part of row k is typeset inside a ROW_MARK."""
        before, after = join(self.whole.cells[0]), join(self._after)
        if not self.rows:
            return before
        name = _FORMS[self._environment.rstrip("*")][any(row.tag is not None for row in self.rows)]
        rows = [
            self._row(index, f"\\htmlData{{row={index}}}" if stepped else "")
            for index in range(len(self.rows))
        ]
        body = (
            "".join(f"{tex}\\\\{row.gap or ' '}" for tex, row in zip(rows[:-1], self.rows, strict=False))
            + rows[-1]
        )
        return f"{before}\\begin{{{name}}}{self._argument}{body}\\end{{{name}}}{after}"

    def _row(self, index: int, mark: str) -> str:
        row = self.rows[index]
        cells = [join(cell) for cell in row.cells]
        if self._environment.startswith("eqnarray"):
            cells[1:] = [" ".join(cells[1:])]
        elif self._environment.startswith("multline") and len(self.rows) > 1:
            # The first line hangs left and the last right.
            cells = [
                "\\hskip4em " * (index == len(self.rows) - 1) + "&".join(cells) + " \\hskip4em" * (index == 0)
            ]
        tex = "&".join(f"{mark}{{{cell}}}" if mark and cell.strip() else cell for cell in cells)
        return tex if row.tag is None else f"{tex}\\tag*{{{mark}{{{shown_tag(row)}}}}}"


def shown_tag(row: Row) -> str:
    return f"{row.tag}" if row.bare_tag else f"({row.tag})"


def _environment(token: str) -> str:
    return token[token.index("{") + 1 : -1] if token.startswith(("\\begin{", "\\end{")) else ""


def _inner_form(token: str) -> str:
    """Inside something else, `align` can only be `aligned`."""
    name = _environment(token)
    return token.replace(name, _FORMS[name.rstrip("*")][0]) if name.rstrip("*") in _FORMS else token


def _nesting(token: str) -> int:
    return (token == "{" or token.startswith("\\begin{")) - (token == "}" or token.startswith("\\end{"))


def _gap(reader: Reader) -> str:
    """The `[2pt]` after a line break, as opposed to a row that starts with a bracket."""
    reader.accept("*")
    if not reader:
        return ""
    if (token := reader.take()) != "[":
        reader.put_back([token])
        return ""
    inside = reader.until("]")
    if re.fullmatch(r"\s*-?[\d.]+\s*[a-z]{2}\s*", "".join(inside)):
        return f"[{''.join(inside)}]"
    reader.put_back(["[", *inside, "]"])
    return ""


def _read_mark(token: str, reader: Reader, row: Row) -> bool:
    if token == "\\label":
        row.labels.append(reader.word())
    elif token == "\\tag":
        row.bare_tag = reader.accept("*")
        row.tag = join(reader.argument())
    elif token in ("\\nonumber", "\\notag"):
        row.numbered = False
    else:
        return False
    return True
