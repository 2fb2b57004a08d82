"""The common commands of the physics package. Each is put back as plainer TeX."""

from collections.abc import Callable

from ldk.markdown.maths.tex import Reader, join

_CLOSERS = {"(": ")", "[": "]", "|": "|"}
_SIZES = ("\\big", "\\Big", "\\bigg", "\\Bigg")

# A second form is for when one more argument follows in braces.
_FENCED = {
    "abs absolutevalue vqty": (r"\left|#1\right|",),
    "norm": (r"\left\|#1\right\|",),
    "pqty": (r"\left(#1\right)",),
    "bqty": (r"\left[#1\right]",),
    "Bqty": (r"\left\{#1\right\}",),
    "order": (r"\mathcal{O}\left(#1\right)",),
    "comm commutator": (r"\left[#1,#2\right]",),
    "acomm anticommutator pb poissonbracket": (r"\left\{#1,#2\right\}",),
    "flatfrac": (r"\left.#1\middle/#2\right.",),
    "bra": (r"\left\langle #1\right|",),
    "ket": (r"\left|#1\right\rangle ",),
    "ip innerproduct": (
        r"\left\langle #1\middle|#1\right\rangle ",
        r"\left\langle #1\middle|#2\right\rangle ",
    ),
    "ketbra dyad op outerproduct": (
        r"\left|#1\middle\rangle\!\middle\langle #1\right|",
        r"\left|#1\middle\rangle\!\middle\langle #2\right|",
    ),
    "expval ev expectationvalue": (
        r"\left\langle #1\right\rangle ",
        r"\left\langle #2\middle|#1\middle|#2\right\rangle ",
    ),
    "mel matrixel matrixelement": (r"\left\langle #1\middle|#2\middle|#3\right\rangle ",),
    "qq qqtext": (r"\quad\text{#1}\quad ",),
}
_VECTORS = {"vb vectorbold": "#1", "va vectorarrow": r"\vec{#1}", "vu vectorunit": r"\hat{#1}"}
_NABLA = r"\boldsymbol{\nabla}"
_SYMBOLS = {
    "grad gradient": _NABLA,
    "div divergence": _NABLA + r"\boldsymbol{\cdot}",
    "curl": _NABLA + r"\boldsymbol{\times}",
    "laplacian": r"\nabla^2",
    "vdot dotproduct": r"\boldsymbol{\cdot}",
    "cross cp crossproduct": r"\boldsymbol{\times}",
    "divisionsymbol": "÷",
    "qc qcomma": r",\quad",
    "trace": r"\operatorname{tr}",
    **{name: rf"\operatorname{{{name}}}" for name in ("tr", "Tr", "rank", "erf", "Res", "Re", "Im")},
    **{
        f"q{word}": rf"\quad\text{{{word}}}\quad"
        for word in ("and", "or", "if", "then", "else", "for", "all", "otherwise", "since", "given", "let")
    },
}
_DERIVATIVES = {
    "dv derivative": r"\mathrm{d}",
    "pdv pderivative partialderivative": r"\partial ",
    "fdv functionalderivative": r"\delta ",
}

Command = Callable[[Reader], str]


def _starred(reader: Reader) -> bool:
    """Brackets always fit their content here, so a size is dropped."""
    starred = reader.accept("*")
    if reader.peek() in _SIZES:
        reader.argument()
    return starred


def _groups(reader: Reader, least: int, most: int) -> list[str]:
    groups = [join(reader.argument()) for _ in range(least)]
    while len(groups) < most and reader.peek() == "{":
        groups.append(join(reader.argument()))
    return groups


def _count(form: str) -> int:
    return sum(f"#{place}" in form for place in (1, 2, 3))


def _fenced(forms: tuple[str, ...]) -> Command:
    def command(reader: Reader) -> str:
        _starred(reader)
        groups = _groups(reader, _count(forms[0]), _count(forms[-1]))
        start, *places = forms[len(groups) - _count(forms[0])].split("#")
        return start + "".join(f"{{{groups[int(each[0]) - 1]}}}{each[1:]}" for each in places)

    return command


def _braket(reader: Reader) -> str:
    """`\\braket{a|b}` is how the braket package has it."""
    _starred(reader)
    first = reader.argument()
    command = "\\Braket" if "|" in first and reader.peek() != "{" else "\\innerproduct"
    return f"{command}{{{join(first)}}}"


def _matrix_of(kind: str) -> Command:
    return lambda reader: rf"\begin{{{kind}matrix}}{join(reader.argument())}\end{{{kind}matrix}}"


def _enclosed(reader: Reader, closers: dict[str, str] = _CLOSERS) -> tuple[str, str, str]:
    """The opening bracket, the content and the closing bracket of `(x)`, `[x]`, `|x|` or `{x}`."""
    _starred(reader)
    if (opener := reader.peek()) not in closers:
        return "\\{", join(reader.argument()), "\\}"
    reader.accept(opener)
    closer = closers[opener]
    content = reader.until(closer)
    while closer in ")]" and content.count(opener) > content.count(closer):
        content += [closer, *reader.until(closer)]
    return opener, join(content), closer


def _quantity(reader: Reader) -> str:
    return "\\left{} {} \\right{}".format(*_enclosed(reader))


def _evaluated(reader: Reader) -> str:
    opener, content, _ = _enclosed(reader, {"(": "|", "[": "|"})
    return rf"\left{opener if opener in '([' else '.'} {content} \vphantom{{\int}}\right|"


def _matrix(reader: Reader) -> str:
    opener, content, _ = _enclosed(reader)
    kind = {"(": "p", "[": "b", "|": "v"}.get(opener, "")
    return rf"\begin{{{kind}matrix}}{content}\end{{{kind}matrix}}"


def _vector(form: str) -> Command:
    def command(reader: Reader) -> str:
        face = "\\boldsymbol" if reader.accept("*") else "\\mathbf"
        return form.replace("#1", f"{face}{{{join(reader.argument())}}}")

    return command


def _power(reader: Reader) -> str:
    order = reader.optional()
    return f"^{{{join(order)}}}" if order else ""


def _differential(sign: str) -> Command:
    return lambda reader: rf"\mathop{{}}\!{sign}{_power(reader)}"


def _derivative(sign: str) -> Command:
    def command(reader: Reader) -> str:
        fraction = "\\flatfrac" if reader.accept("*") else "\\frac"
        power = _power(reader)
        groups = _groups(reader, 1, 3 if "partial" in sign else 2)
        function, *variables = groups if len(groups) > 1 else ["", *groups]
        if len(variables) == 2:
            return rf"{fraction}{{{sign}^2 {function}}}{{{sign}{variables[0]}\,{sign}{variables[1]}}}"
        return f"{fraction}{{{sign}{power} {function}}}{{{sign}{{{variables[0]}}}{power}}}"

    return command


def _symbol(text: str) -> Command:
    return lambda reader: text


COMMANDS: dict[str, Command] = {
    **{names: _fenced(forms) for names, forms in _FENCED.items()},
    **{names: _vector(form) for names, form in _VECTORS.items()},
    **{names: _symbol(text) for names, text in _SYMBOLS.items()},
    **{names: _derivative(sign) for names, sign in _DERIVATIVES.items()},
    "dd differential": _differential(r"\mathrm{d}"),
    "var variation": _differential(r"\delta "),
    **{f"{kind}mqty": _matrix_of(kind) for kind in "pbv"},
    "braket": _braket,
    "qty quantity": _quantity,
    "eval evaluated": _evaluated,
    "mqty matrixquantity": _matrix,
}
