"""A deck's macros, written out here so that each formula stands alone: KaTeX then keeps no state, and a
typeset formula can be cached by its text."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ldk.markdown import limits
from ldk.markdown.maths import colours, commands, packages
from ldk.markdown.maths.tex import DEFINERS, Reader, join, tokenize
from ldk.markdown.maths.typesetter import FormulaError

# LaTeX hands these a macro whole, as in \hat\beta; its expansion needs braces to stay whole.
_TAKE_ARGUMENT = re.compile(r"[_^]|\\(math\w+|bm|boldsymbol|(wide)?(hat|tilde)|bar|vec|d?dot|overline|sqrt)")
_COMMAND = re.compile(r"\\(?:begin\{\w+\*?\}|[a-zA-Z]+|.)|%")
_NEEDING_HELP = frozenset(
    {"%", *commands.REWRITES, *(f"\\{name}" for name in (*DEFINERS, *packages.LOADERS))}
)


class _Macro(NamedTuple):
    body: list[str]
    delimiters: tuple[str, ...] = ()  # one for each parameter: the token that ends it, or ""
    default: list[str] | None = None  # makes the first parameter optional
    prefix: tuple[str, ...] = ()  # what \def wants before the first parameter


class _Builtin(str):
    """A command as KaTeX knows it, even if the deck has since redefined its name."""


class Macros:
    def __init__(self) -> None:
        self._macros: dict[str, _Macro] = {}
        self.colours: dict[str, str] = {}
        self.from_packages: dict[str, Callable[[Reader], str]] = {}
        self._packages: set[str] = set()

    def affect(self, tex: str) -> bool:
        """False for the many formulas that can go to KaTeX as they are."""
        used = _COMMAND.findall(tex)
        known = _NEEDING_HELP, self._macros.keys(), self.from_packages.keys()
        return not all(names.isdisjoint(used) for names in known)

    def expand(self, tex: str) -> list[str]:
        """The formula's tokens with macros written out. Its definitions are kept for later formulas."""
        reader, output = Reader(tokenize(tex)), list[str]()
        budget = limits.FORMULA_TOKENS
        while reader:
            token = reader.take()
            macro = None if isinstance(token, _Builtin) else self._macros.get(token)
            command = None if isinstance(token, _Builtin) else self.from_packages.get(token)
            if macro or command:
                body = _substitute(macro, token, reader) if macro else self._from_package(token, reader)
                whole = not (macro and macro.delimiters) and output and _TAKE_ARGUMENT.fullmatch(output[-1])
                reader.put_back(["{", *body, "}"] if whole else body)
                budget -= len(body) + 1
                if budget < 0:
                    raise FormulaError(
                        f"{token} expands past the limit of {limits.FORMULA_TOKENS:,} tokens; "
                        "check that no macro is defined by itself"
                    )
            elif token[0] == "\\" and token[1:] in DEFINERS:
                self._define(token[1:], reader)
            elif token[0] == "\\" and token[1:] in packages.LOADERS:
                reader.optional()
                self._packages.update(name.strip() for name in reader.word().split(","))
                self.from_packages = packages.commands_of(self._packages)
            elif rewrite := commands.REWRITES.get(token):
                output += rewrite(token, reader, self.colours)
            else:
                output.append(token)
        # KaTeX reads this one by name.
        if (stretch := self._macros.get("\\arraystretch")) and any(t.startswith("\\begin") for t in output):
            output.insert(0, f"\\def\\arraystretch{{{join(stretch.body)}}}")
        return output

    def _from_package(self, name: str, reader: Reader) -> list[str]:
        return tokenize(self.from_packages[name](reader))

    def _define(self, definer: str, reader: Reader) -> None:
        starred = reader.accept("*")
        name = reader.word()
        if definer in ("definecolor", "colorlet"):
            model = reader.word() if definer == "definecolor" else ""
            self.colours[name] = colours.resolve(model, reader.word(), self.colours)
        elif definer.endswith("environment"):
            self._macros[f"\\begin{{{name}}}"] = _latex_macro(reader)
            self._macros[f"\\end{{{name}}}"] = _Macro(reader.argument())
        elif not re.fullmatch(r"\\([a-zA-Z]+|.)", name):
            raise FormulaError(f"\\{definer} needs a command such as \\name to define, not {name}")
        elif definer == "let":
            reader.accept("=")
            meaning = reader.word()
            self._macros[name] = self._macros.get(meaning) or _Macro([_Builtin(meaning)])
        elif definer in ("def", "gdef"):
            self._macros[name] = _tex_macro(reader)
        elif definer == "DeclareSIUnit":
            self._macros[name] = _Macro(reader.argument())
        elif definer == "DeclareMathOperator":
            self._macros[name] = _Macro(
                [_Builtin("\\operatorname"), *["*"] * starred, "{", *reader.argument(), "}"]
            )
        elif definer == "DeclarePairedDelimiter":
            body = ["\\left", *reader.argument(), "#", "2", "\\right", *reader.argument()]
            self._macros[name] = _Macro(body, ("", ""), default=[], prefix=("*",))
        else:
            macro = _latex_macro(reader)
            if definer != "providecommand" or name not in self._macros:
                self._macros[name] = macro


def _latex_macro(reader: Reader) -> _Macro:
    count = "".join(reader.optional() or "0").strip()
    if not re.fullmatch("[0-9]", count):
        raise FormulaError(f"a macro takes 0 to 9 arguments, not {count}")
    default = reader.optional()
    return _Macro(reader.argument(), ("",) * int(count), default)


def _tex_macro(reader: Reader) -> _Macro:
    prefix, *parameters = "\0".join(token for token in reader.until("{") if not token.isspace()).split("#")
    delimiters = tuple([*parameter.strip("\0").split("\0"), ""][1] for parameter in parameters)
    return _Macro(reader.until("}"), delimiters, prefix=tuple(filter(None, prefix.split("\0"))))


def _substitute(macro: _Macro, name: str, reader: Reader) -> list[str]:
    for token in macro.prefix:
        reader.accept(token)
    arguments = []
    for index, delimiter in enumerate(macro.delimiters):
        if index == 0 and macro.default is not None:
            given = reader.optional()
            arguments.append(macro.default if given is None else given)
        elif reader.peek() in ("", "}"):
            raise FormulaError(
                f"{name} needs {len(macro.delimiters)} argument{'s' * (len(macro.delimiters) > 1)}"
            )
        else:
            arguments.append(reader.until(delimiter) if delimiter else reader.argument())
    body: list[str] = []
    template = Reader(macro.body)
    while template and len(body) <= limits.FORMULA_TOKENS:
        token = template.take()
        if token == "{" and template.peek() == "#" and (literal := _hex_colour(template)):
            body += ["{", literal, "}"]
        elif token == "#" and template.peek() in tuple("123456789"[: len(arguments)]):
            body += arguments[int(template.word()) - 1]
        else:
            body.append(template.word() if token == "#" == template.peek() else token)
    return body


def _hex_colour(template: Reader) -> str | None:
    """The `#1f77b4` in a macro's body is a colour, and not its first argument followed by f77b4."""
    group = template.until("}")
    if re.fullmatch(r"#[0-9a-fA-F]{6}", text := "".join(group)):
        return text
    template.put_back([*group, "}"])
    return None
