"""Formatting and joining traced text."""

import re
import string
from collections.abc import Callable
from functools import reduce
from typing import Any

from ldk.live.graph import joins
from ldk.live.graph.joins import join
from ldk.live.graph.nodes import NAN, ZERO, Node, Operand, is_text, number, ordered
from ldk.live.trace.lifting import holds_traced, lift, refuse_all
from ldk.live.trace.numpy.elementwise import EXACT_INTEGERS, cast
from ldk.live.trace.rules import rule_of
from ldk.live.trace.session import hazard, need_value
from ldk.live.trace.stand_in import (
    BOOL,
    FLOAT,
    INT,
    TEXT,
    Form,
    Formatted,
    Traced,
    common_shape,
    dtype_of,
    operand_of,
    spread,
    wrap,
)
from ldk.live.trace.tables import tabulate
from ldk.plot import color, values
from ldk.plot.text import metrics

_SPEC = re.compile(
    r"(?:(?P<fill>.)?(?P<align>[<>]))?(?P<sign>[-+ ]?)(?P<z>z?)(?P<zero>0?)(?P<width>\d{0,3})(?P<comma>,?)"
    r"(?:\.(?P<digits>[1-4]?\d))?(?P<type>[dfeEg%s]?)",
    re.DOTALL,
)
_PERCENT_FIELD = re.compile(r"%(%|s|[+ ]?\d*[di]|[+ ]?\d*(?:\.\d+)?[feg])")


def _as_text(operand: Operand, *inputs: Any) -> Any:
    return wrap(operand, common_shape(*inputs), TEXT, Form.PYTHON)


def _format_number(value: Traced, spec: dict[str, str]) -> Operand:
    kind, digits, operand = spec["type"], spec["digits"], value.operand
    prefix = spec["sign"].strip("-") + spec["z"] + (spec["width"] if spec["zero"] else "") + spec["comma"]
    if kind == "s" or (kind == "d" and (digits or (value.dtype == FLOAT and not value.whole))):
        value.refuse("this format is not traced")
    if kind not in ("", "d"):
        text = join("format", operand, (f"{prefix}.{digits or 6}{kind.lower()}",))
        for old, new in (("e", "E"), ("inf", "INF"), ("nan", "NAN")) if kind == "E" else ():
            text = join("replace", text, (old,), (new,))
        return text
    if value.dtype != FLOAT:
        hazard(join("lt", EXACT_INTEGERS, join("abs", operand)), "a whole number is too large to trace")
        return join("format", operand, (f"{prefix}.0f",))
    if value.whole is None:
        return join("format", operand, (f"{prefix}r",))
    if value.whole == NAN:
        value.refuse("this is an int at some states and a float at others: give it a format such as .2f")
    if kind == "d":
        hazard(joins.negation(value.whole), "format d is given a float")
    return join("format", operand, joins.where(value.whole, (f"{prefix}.0f",), (f"{prefix}r",)))


def _traced_spec(value: Any, spec: Traced) -> Operand:
    """Only a moving number of digits, as in f"{x:.{d}f}", or a choice between whole specs."""
    node = spec.operand
    if isinstance(node, Node) and node.op == "where":
        condition, *sides = node.args
        first, second = (format_item(value, wrap(side, (), TEXT, Form.PYTHON)) for side in sides)
        return joins.where(condition, operand_of(first), operand_of(second))
    pieces = joins.pieces(node)
    outline = "".join(piece[0] if isinstance(piece, tuple) else "\0" for piece in pieces)
    if spec.shape or not re.fullmatch(r"[+ ]?z?,?\.\0[feg%]", outline) or dtype_of(value).kind == "U":
        spec.refuse("this format is not traced")
    digits = next(piece for piece in pieces if isinstance(piece, Node))
    if digits.op != "format" or digits.args[1] != (".0f",):
        spec.refuse("this format is not traced")
    usable = joins.all_of([join("le", ZERO, digits.args[0]), join("le", digits.args[0], number(49))])
    hazard(joins.negation(usable), "a format's precision is not from 0 to 49")
    return join("format", operand_of(value), joins.where(usable, node, (".0f",)))


def format_item(value: Any, spec: Any = "") -> Any:
    """`format`, item by item."""
    if not holds_traced(value, spec):
        return values.format_value(value, spec)
    value = lift(value, spec)
    if type(spec) is Traced:
        return _as_text(_traced_spec(value, spec), value, spec)
    match = _SPEC.fullmatch(spec) if isinstance(spec, str) else None
    if (
        not match
        or (match["zero"] and (match["align"] or match["comma"] or value.dtype.kind == "U"))
        or (match["digits"] and not match["type"])
    ):
        if value.shape:
            refuse_all("this format is not traced", value)
        return tabulate.tabulate_library(format, (value, spec), {})
    parts = match.groupdict("")
    if value.dtype.kind == "U":
        if parts["sign"] or parts["z"] or parts["comma"] or parts["digits"] or parts["type"].strip("s"):
            value.refuse("this format is not traced")
        operand = value.operand
    elif value.dtype == BOOL and not spec:
        operand = joins.where(value.operand, ("True",), ("False",))
    else:
        operand = _format_number(value, parts)
    if parts["width"] and not parts["zero"]:
        to_left = parts["align"] == "<" or (not parts["align"] and value.dtype.kind == "U")
        operand = join(
            "pad", operand, number(int(parts["width"]) * (-1 if to_left else 1)), (parts["fill"] or " ",)
        )
    return _as_text(operand, value)


def format_builtin(value: Any, spec: Any = "", conversion: str | None = None) -> Any:
    """One field of an f-string."""
    if not holds_traced(value):
        value = {"r": repr, "s": str, "a": ascii}[conversion](value) if conversion else value
        if type(spec) is not Traced:
            return format(value, spec)
    elif isinstance(value, Formatted) and conversion is None:
        return value.formatted(spec)
    elif type(value) is not Traced or value.shape:
        refuse_all("this prints a whole list or array", value)
    elif conversion:
        if (
            conversion != "s"
            and value.form is Form.NUMPY
            and value.dtype in (INT, FLOAT)
            and value.whole is None
        ):
            return format_item(concatenate(f"np.{value.dtype}(", format_item(value), ")"), spec)
        if conversion != "s" and (value.form is not Form.PYTHON or value.dtype not in (INT, FLOAT)):
            value.refuse("this needs real text")
        value = format_item(value)
    return format_item(value, spec)


def concatenate(*parts: Any) -> Any:
    if not holds_traced(parts):
        return values.join(*parts)
    pieces = [lift(part, parts) for part in parts if type(part) is not str or part]
    if any(dtype_of(piece).kind != "U" for piece in pieces):
        raise TypeError("can only join strings")
    shape = common_shape(*pieces)
    return _as_text(
        reduce(lambda a, b: join("add", a, b), (spread(piece, shape) for piece in pieces)), *pieces
    )


def format_template(template: str, /, *args: Any, **kwargs: Any) -> Any:
    """`str.format`."""
    formatter, automatic = string.Formatter(), iter(range(len(args) + 1))

    def expand(text: str) -> Any:
        parts = []
        for literal, field, spec, conversion in formatter.parse(text):
            parts.append(literal)
            if field is not None:
                name = f"{next(automatic)}{field}" if field[:1] in ("", ".", "[") else field
                if "." in name and holds_traced(args, kwargs):
                    refuse_all("an attribute in a format field is not traced", args, kwargs)
                value = formatter.get_field(name, args, kwargs)[0]
                parts.append(format_builtin(value, expand(spec or ""), conversion))
        return concatenate(*parts)

    return expand(template)


def format_percent(template: str, given: Any) -> Any:
    """`template % given`, for the fields that mean the same in an f-string."""
    values = list(given) if type(given) is tuple else [given]
    parts = _PERCENT_FIELD.split(template)
    fields = [field for field in parts[1::2] if field != "%"]
    if "%" in "".join(parts[::2]) or len(fields) != len(values):
        refuse_all("this kind of % formatting is not traced", given)

    def formatted(field: str) -> Any:
        if field == "%":
            return "%"
        if not holds_traced(value := values.pop(0)):
            return f"%{field}" % (value,)
        if type(value) is not Traced or value.shape or field == "s":
            return format_builtin(value, "", "s")
        if value.dtype.kind == "U":
            raise TypeError(f"%{field} needs a number")
        whole = field[-1] in "di"
        return format_item(
            cast(value, INT if whole else FLOAT, Form.PYTHON), field[:-1] + ("d" if whole else field[-1])
        )

    return concatenate(*(formatted(part) if place % 2 else part for place, part in enumerate(parts)))


def join_items(separator: Any, items: Any) -> Any:
    """`str.join`."""
    return concatenate(*[part for item in items for part in (separator, item)][1:])


def replace(text: Any, old: Any, new: Any) -> Any:
    if type(old) is not str or not old:
        refuse_all("this needs real text", text, old, new)
    return _as_text(join("replace", operand_of(text), (old,), operand_of(new)), text)


@rule_of("text_parts")
def parts_of(text: Traced) -> list[Any]:
    """Plain strings, and traced pieces that hold no maths markup."""
    pieces = [text.operand] if text.shape else joins.pieces(text.operand)
    has_maths = any("$" in piece[0] for piece in pieces if isinstance(piece, tuple))
    markup = set("$\n\\^_{}" if has_maths else "$\n")
    for piece in pieces:
        strings = [
            item for node in ordered([piece]) for arg in node.args if isinstance(arg, tuple) for item in arg
        ]
        if markup & set(characters := "".join(strings)) or not characters.isprintable():
            wrap(piece, text.shape, TEXT).refuse("maths and line breaks in a label must not change")
    return [wrap(piece, text.shape, TEXT, Form.PYTHON) for piece in pieces]


def _width(text: Any, bold: bool = False) -> Any:
    return wrap(join("width", text.operand, setting=int(bold)), text.shape, FLOAT)


def _on_choices(function: Callable[[str], str]) -> Callable[[Any], Any]:
    """A plain function of text, applied to each constant that the text is chosen from."""

    def mapped(operand: Operand) -> Operand:
        if not isinstance(operand, Node):
            return tuple(function(str(item)) for item in operand)
        if operand.op not in ("where", "gather", "cat"):
            need_value("this needs real text", operand)
        args = [mapped(arg) if is_text(arg) else arg for arg in operand.args]
        return join(operand.op, *args, setting=operand.setting, size=operand.size)

    return lambda text: _as_text(mapped(text.operand), text)


def _candidates(text: Traced) -> list[str]:
    found: set[str] = set()
    _on_choices(lambda item: found.add(item) or item)(text)  # type: ignore[func-returns-value]
    return sorted(found)


FUNCTIONS: dict[Any, Any] = {
    values.format_value: format_item,
    values.join: concatenate,
    values.replace: replace,
    values.candidates: _candidates,
    metrics.text_width: _width,
    color.channels: _on_choices(color.channels),
}
