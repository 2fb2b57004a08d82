"""Python's operators on stand-ins. Between Python's own numbers they raise where NumPy's would not."""

import operator
from typing import Any

import numpy as np

from ldk.live.graph.joins import all_of, is_finite, join, negation
from ldk.live.graph.nodes import ZERO, Node, items_of
from ldk.live.trace.lifting import current_form, holds_traced, promoted, refuse_all
from ldk.live.trace.numpy import assigning, dispatch
from ldk.live.trace.numpy.complexes import Complex
from ldk.live.trace.numpy.elementwise import apply_ufunc, cast
from ldk.live.trace.numpy.masked import Selection
from ldk.live.trace.rules import rule_of
from ldk.live.trace.session import current, hazard
from ldk.live.trace.stand_in import (
    BOOL,
    FLOAT,
    INT,
    Form,
    Recorded,
    Traced,
    dtype_of,
    form_of,
    operand_of,
    wrap,
)

_UFUNCS: dict[str, np.ufunc] = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "truediv": np.divide,
    "floordiv": np.floor_divide,
    "mod": np.remainder,
    "pow": np.power,
    "matmul": np.matmul,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
    "eq": np.equal,
    "ne": np.not_equal,
    "neg": np.negative,
    "pos": np.positive,
    "abs": np.absolute,
    "invert": np.invert,
}
_ARITHMETIC = frozenset(
    {"add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "neg", "pos", "abs", "invert"}
)


def _may_be_python(value: Any) -> bool:
    if type(value) is Traced:
        return value.form in (Form.PYTHON, Form.EITHER)
    return type(value) in (int, float, bool, str)


def _is_operand(value: Any) -> bool:
    return isinstance(value, Recorded | complex) or hasattr(value, "dtype") or _may_be_python(value)


@rule_of("operator")
def operate(name: str, *values: Any) -> Any:
    if all(map(_may_be_python, values)):
        return _operate_as_python(name, *values)
    if len(values) == 2 and not all(_is_operand(value) for value in values):
        scalar = any(type(value) is Traced and not value.shape for value in values)
        if scalar and name in ("eq", "ne") and any(value is None for value in values):
            return name == "ne"
        # [0] * n repeats the list, and n == [1] is False.
        if scalar or not any(isinstance(value, list | tuple | range) for value in values):
            refuse_all("this needs a real number", values)
    return dispatch.call_ufunc(_UFUNCS[name], "__call__", values, {})


def _operate_as_python(name: str, *values: Any) -> Any:
    form = Form.EITHER if any(form_of(value) is Form.EITHER for value in values) else Form.PYTHON
    if name in _ARITHMETIC and all(dtype_of(value) == BOOL for value in values):
        if form is Form.EITHER:
            refuse_all("Python and NumPy add truth values differently", values)
        values = tuple(cast(value, INT, form) for value in values)
    if name in ("truediv", "floordiv", "mod") and dtype_of(values[0]).kind != "U":
        hazard(negation(operand_of(values[1])), "division by zero", pointlike=True)
    if name == "pow":
        return _python_power(values[0], values[1], form)
    return apply_ufunc(_UFUNCS[name], *values, form=form)


def _python_power(base: Any, exponent: Any, form: Form) -> Any:
    a, b = operand_of(base), operand_of(exponent)
    whole = dtype_of(base) != FLOAT and dtype_of(exponent) != FLOAT
    if whole and not isinstance(b, Node) and items_of(b)[0] >= 0:
        return apply_ufunc(np.power, base, exponent, form=form)
    result = apply_ufunc(np.power, cast(base, FLOAT) if whole else base, exponent, form=form)
    if whole:
        result.whole = join("le", ZERO, b) if isinstance(b, Node) else None
    # Python raises, or gives a complex number, exactly where NumPy's result stops being finite.
    hazard(
        all_of([is_finite(a), is_finite(b), negation(is_finite(result.operand))]), "a power has no real value"
    )
    return result


@rule_of("in_place")
def operate_in_place(name: str, target: Any, value: Any) -> Any:
    """`target += value` and its kin."""
    target = current_form(target)
    if type(target) is np.ndarray and (current().guards or holds_traced(value)):
        target = promoted(target, value)
    if not isinstance(target, Recorded):
        if hasattr(target, f"__i{name}__"):
            current().note_effect()
        return getattr(operator, f"i{name}")(target, value)
    result = operate(name, target, value)
    if (
        type(target) is Selection
        and not target.shared
        and not current().guards
        and target.matches(result.mask)
    ):
        target.full = operate_in_place(
            name, np.copy(target.full), value.full if type(value) is Selection else value
        )
        return target
    if type(target) is Complex and target.shape:
        target[...] = result
        return target
    if type(target) not in (Traced, Complex):
        target.refuse("this changes an array whose length or type a slider changes")
    if not target.shape:
        return result
    if not np.can_cast(result.dtype, target.dtype, "same_kind"):
        raise TypeError(f"cannot cast the result from {result.dtype} to {target.dtype} in place")
    assigning.set_item(target, ..., result)
    return target


@rule_of("round")
def round_builtin(value: Traced, digits: Any) -> Any:
    if value.form is Form.ARRAY or value.dtype.kind == "U":
        raise TypeError(f"type {value.plain_type().__name__} doesn't define __round__ method")
    if digits is None:
        return cast(np.rint(cast(value, FLOAT)), INT, Form.PYTHON)
    digits = operator.index(digits)
    if value.form is Form.PYTHON and value.dtype == FLOAT and 0 <= digits <= 20:
        # Python rounds the exact decimal expansion, where NumPy scales first.
        rounded = join("number", join("format", value.operand, (f".{digits}f",)))
        operand = join("where", is_finite(value.operand), rounded, value.operand)
    else:
        operand = operand_of(np.round(value, digits))
    result = wrap(operand, (), value.dtype, value.form)
    result.whole = value.whole
    return result
