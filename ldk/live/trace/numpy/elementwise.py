"""NumPy's ufuncs, as joins."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.joins import all_of, is_finite, is_nan, join, negation, truth, where
from ldk.live.graph.nodes import INFINITY, NAN, ONE, ZERO, Node, Operand, key_of, number
from ldk.live.trace.lifting import checked, lift, refuse_all
from ldk.live.trace.session import active, hazard
from ldk.live.trace.stand_in import (
    BOOL,
    FLOAT,
    INT,
    Form,
    Traced,
    common_shape,
    dtype_of,
    form_of,
    spread,
    wrap,
)
from ldk.live.trace.tables import rows, tabulate

Rule = Callable[..., Operand]
MINUS_ONE, TWO, HALF = number(-1), number(2), number(0.5)
EXACT_INTEGERS = number(2**53)

# Special functions that have a recipe in ldk.live.compile.recipes, and so take any argument.
RECIPES = frozenset(
    "gammaln betaln poch erf erfc ndtr ndtri log_ndtr stdtr stdtrit betainc betaincc betaincinv "  # noqa: SIM905
    "gammainc gammaincc gammaincinv gammainccinv".split()
)
_MOST_ITEMS_TABLED = 5000


def _gamma(x: Operand) -> Operand:
    hazard(all_of([join("le", x, ZERO), join("eq", x, join("rint", x))]), "the gamma function is at a pole")
    return join("routine", ONE, join("sub", x, ONE), setting="poch")


def _beta(a: Operand, b: Operand) -> Operand:
    hazard(join("le", join("min", a, b), ZERO), "an argument of the beta function is not positive")
    return join("exp", join("routine", a, b, setting="betaln"))


_BY_RECIPES: dict[str, Rule] = {"gamma": _gamma, "beta": _beta}


def _plain(op: str) -> Rule:
    return functools.partial(join, op)


def _times(factor: float) -> Rule:
    return lambda x: join("mul", x, number(factor))


def _power(a: Operand, b: Operand) -> Operand:
    """NumPy takes these short cuts too, and they are exact."""
    if b == TWO:
        return join("mul", a, a)
    if b == HALF:
        return join("sqrt", a)
    return join("div", ONE, a) if b == MINUS_ONE else join("pow", a, b)


def _remainder(a: Operand, b: Operand) -> Operand:
    """It takes the sign of the divisor."""
    rest = join("rem", a, b)
    wrapped = where(join("lt", join("mul", join("sign", rest), b), ZERO), join("add", rest, b), rest)
    return where(negation(rest), join("mul", join("sign", b), ZERO), wrapped)


def _floor_divide(a: Operand, b: Operand) -> Operand:
    quotient = join("rint", join("div", join("sub", a, _remainder(a, b)), b))
    return where(negation(b), join("div", a, b), quotient)


def _sign_bit(x: Operand) -> Operand:
    return join("lt", join("min", x, join("div", ONE, x)), ZERO)


def _ignoring_nan(op: str) -> Rule:
    def unless_nan(x: Operand, other: Operand) -> Operand:
        is_number = join("eq", x, x)
        return x if is_number == ONE else where(is_number, x, other)

    return lambda a, b: join(op, unless_nan(a, b), unless_nan(b, a))


def _log_add_exp(a: Operand, b: Operand) -> Operand:
    gap = where(join("eq", a, b), ZERO, join("sub", join("min", a, b), join("max", a, b)))
    return join("add", join("max", a, b), join("log1p", join("exp", gap)))


def _x_times(op: str) -> Rule:
    def rule(x: Operand, y: Operand) -> Operand:
        zero_or_nan = join("max", join("min", y, ZERO), ZERO)
        return join("mul", x, where(negation(x), zero_or_nan, join(op, y)))

    return rule


_SAME_NAME = "add sqrt cbrt exp expm1 log log1p log2 log10 sin cos tan sinh cosh tanh floor ceil trunc rint"
RULES: dict[str, Rule] = {
    **{name: _plain(name) for name in _SAME_NAME.split()},
    **{f"arc{name}": _plain(f"a{name}") for name in ("sin", "cos", "tan", "tan2", "sinh", "cosh", "tanh")},
    "subtract": _plain("sub"),
    "multiply": _plain("mul"),
    "divide": _plain("div"),
    "power": _power,
    "float_power": _power,
    "hypot": lambda a, b: join("sqrt", join("add", _power(a, TWO), _power(b, TWO))),
    "square": lambda x: _power(x, TWO),
    "reciprocal": lambda x: _power(x, MINUS_ONE),
    "exp2": lambda x: join("pow", TWO, x),
    "negative": _times(-1),
    "positive": lambda x: x,
    "conjugate": lambda x: x,
    "absolute": _plain("abs"),
    "fabs": _plain("abs"),
    "sign": lambda x: join("add", join("sign", x), ZERO),
    "signbit": _sign_bit,
    "copysign": lambda a, b: join("mul", join("abs", a), where(_sign_bit(b), MINUS_ONE, ONE)),
    "heaviside": lambda x, at_zero: where(negation(x), at_zero, join("max", join("sign", x), ZERO)),
    "minimum": _plain("min"),
    "maximum": _plain("max"),
    "fmin": _ignoring_nan("min"),
    "fmax": _ignoring_nan("max"),
    "fmod": _plain("rem"),
    "remainder": _remainder,
    "floor_divide": _floor_divide,
    "less": _plain("lt"),
    "less_equal": _plain("le"),
    "greater": lambda a, b: join("lt", b, a),
    "greater_equal": lambda a, b: join("le", b, a),
    "equal": _plain("eq"),
    "not_equal": lambda a, b: negation(join("eq", a, b)),
    "logical_not": negation,
    "logical_and": lambda a, b: negation(join("max", negation(a), negation(b))),
    "logical_or": lambda a, b: negation(join("min", negation(a), negation(b))),
    "logical_xor": lambda a, b: negation(join("eq", negation(a), negation(b))),
    "isnan": is_nan,
    "isfinite": is_finite,
    "isinf": lambda x: join("eq", join("abs", x), INFINITY),
    "logaddexp": _log_add_exp,
    **dict.fromkeys(("radians", "deg2rad"), _times(math.pi / 180)),
    **dict.fromkeys(("degrees", "rad2deg"), _times(180 / math.pi)),
    "expit": lambda x: join("div", ONE, join("add", ONE, join("exp", join("mul", x, MINUS_ONE)))),
    "logit": lambda p: join("log", join("div", p, join("sub", ONE, p))),
    "xlogy": _x_times("log"),
    "xlog1py": _x_times("log1p"),
}

_FOR_BOOLEANS: dict[str, Rule] = {
    **dict.fromkeys(("add", "bitwise_or", "logical_or"), _plain("max")),
    **dict.fromkeys(("multiply", "bitwise_and", "logical_and"), _plain("min")),
    "bitwise_xor": RULES["not_equal"],
    "invert": negation,
}
_ROUNDED_OTHERWISE = frozenset({"hypot", "exp2", "logaddexp", "expit", "logit", "xlogy", "xlog1py"})
# An int has no negative zero.
_MAY_GIVE_NEGATIVE_ZERO = frozenset({"multiply", "negative", "remainder", "fmod", "floor_divide"})
_KEEPS_INTS = frozenset(
    {"add", "subtract", "absolute", "positive", "minimum", "maximum", "square", "sign", "power"}
    | {"floor", "ceil", "trunc", *_MAY_GIVE_NEGATIVE_ZERO}
)


def _specimen(value: Any) -> Any:
    """A type that stands for `value` in NumPy's promotion rules."""
    dtype = dtype_of(value)
    if form_of(value) is Form.PYTHON and dtype.kind in "if":
        return float if dtype.kind == "f" else int
    return dtype


@functools.cache
def _result_dtype(ufunc: np.ufunc, *specimens: Any) -> np.dtype[Any]:
    dtype: np.dtype[Any] = ufunc.resolve_dtypes((*specimens, None))[-1]
    return dtype


def whole_of(value: Any) -> Operand | None:
    """Where `value` is an int, or None for nowhere."""
    return ONE if dtype_of(value).kind in "biu" else value.whole if type(value) is Traced else None


def _integer_rule(name: str, rule: Rule, operands: list[Operand]) -> Operand:
    result = rule(*operands)
    if name == "power":
        hazard(join("lt", operands[1], ZERO), "an int is raised to a negative power")
    if name in ("multiply", "power", "square"):
        hazard(join("lt", EXACT_INTEGERS, join("abs", result)), "a whole number is too large to trace")
    if name in ("remainder", "fmod", "floor_divide"):
        hazard(join("lt", EXACT_INTEGERS, join("abs", operands[0])), "a whole number is too large to trace")
        result = where(operands[1], result, ZERO)
    return join("add", result, ZERO) if name in _MAY_GIVE_NEGATIVE_ZERO else result


def _always_equal(a: Operand, b: Operand) -> bool | None:
    """For texts that are one recording, or that start or end differently. Otherwise None."""
    if key_of(a) == key_of(b):
        return True
    for end, direction in ((0, 1), (-1, -1)):
        first, second = joins.pieces(a)[end], joins.pieces(b)[end]
        if isinstance(first, tuple) and isinstance(second, tuple) and len(first) == len(second) == 1:
            shorter, longer = sorted((first[0][::direction], second[0][::direction]), key=len)
            if not longer.startswith(shorter):
                return False
    return None


def apply_ufunc(ufunc: np.ufunc, *args: Any, form: Form = Form.NUMPY) -> Any:
    values = [lift(arg, args) for arg in args]
    name, shape = ufunc.__name__, common_shape(*values)
    operands = [spread(value, shape) for value in values]
    kinds = {dtype_of(value).kind for value in values}
    if (session := active.get(None)) and session.catching and "raise" in np.geterr().values():
        refuse_all("a floating-point error could be caught here", args)
    if "U" in kinds:
        if kinds != {"U"} or name not in ("add", "equal", "not_equal"):
            refuse_all("this needs real text", args)
        if name != "add" and (same := _always_equal(*operands)) is not None:
            return wrap(number(same == (name == "equal")), shape, BOOL, form)
        return wrap(RULES[name](*operands), shape, dtype_of(values[0]) if name == "add" else BOOL, form)
    rule = _FOR_BOOLEANS.get(name) if kinds == {"b"} else None
    if rule is None and (rule := RULES.get(name)) is None:
        if name in _BY_RECIPES and rows.tabled_items(operands) > _MOST_ITEMS_TABLED:
            return wrap(joins.standing_for(_BY_RECIPES[name](*operands), ufunc, *operands), shape, FLOAT)
        if name not in RECIPES or rows.is_tiny(operands):
            return tabulate.tabulate_library(ufunc, values, {})
        return wrap(join("routine", *operands, setting=name), shape, FLOAT)
    dtype = checked(_result_dtype(ufunc, *map(_specimen, values)), args)
    if dtype == INT and name == "reciprocal":
        refuse_all("the reciprocal of an int is not traced", args)
    operand = _integer_rule(name, rule, operands) if dtype == INT else rule(*operands)
    if name in _ROUNDED_OTHERWISE:
        operand = joins.standing_for(operand, ufunc, *operands)
    elif rule is _power and not shape and operands[1] not in (ONE, TWO, HALF, MINUS_ONE):
        # On some processors only the power of an array is vectorised, and it rounds otherwise.
        operand = joins.standing_for(operand, np.float_power, *operands)
    result = wrap(operand, shape, dtype, form)
    if dtype == FLOAT and name in _KEEPS_INTS and type(result) is Traced:
        wholes = [whole for whole in map(whole_of, values) if whole is not None]
        if len(wholes) == len(values):
            unsure = NAN in wholes or (name == "power" and operands[1] != TWO)
            result.whole = NAN if unsure else joins.all_of([whole for whole in wholes if whole != ONE])
            if name in _MAY_GIVE_NEGATIVE_ZERO and isinstance(result.whole, Node):
                signed = result.operand
                result.storage = wrap(
                    where(result.whole, join("add", signed, ZERO), signed), shape, dtype
                ).storage
    return result


def as_python(item: Any) -> Any:
    """`item.item()`, for one without dimensions."""
    return cast(item, item.dtype, Form.PYTHON) if type(item) is Traced else item.item()


def cast(value: Any, dtype: Any, form: Form = Form.NUMPY) -> Any:
    """A copy of `value` as `dtype`."""
    value, target = lift(value), np.dtype(dtype)
    if type(value) is not Traced:
        return np.array(value).astype(target)[()]
    operand, source = value.operand, value.dtype
    if (source.kind == "U") != (checked(target, value).kind == "U"):
        value.refuse("this converts between text and numbers")
    if target.kind == "U" and target.itemsize:
        value.refuse("this cuts text short")
    if target == BOOL and source != BOOL:
        operand = truth(operand)
    elif target == INT and source == FLOAT:
        if form is Form.PYTHON:
            hazard(negation(is_finite(operand)), "a value that is not finite becomes an int")
        operand = join("add", join("trunc", operand), ZERO)
    return wrap(operand, value.shape, target, form)
