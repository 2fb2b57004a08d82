"""The `math` module's functions as NumPy's, for arguments that take too many values for a table."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.trace.lifting import operands_within
from ldk.live.trace.numpy.elementwise import cast
from ldk.live.trace.numpy.reducing import approximate
from ldk.live.trace.session import hazard
from ldk.live.trace.stand_in import FLOAT, Form, Traced, operand_of
from ldk.live.trace.tables import rows, tabulate

_MOST_TABLED = 1000
_WHOLE = ("floor", "ceil", "trunc")
_EXACT = (*_WHOLE, "sqrt", "fabs", "radians", "degrees", "copysign")
_ROUNDED = "exp expm1 log log1p log2 log10 pow hypot sin cos tan asin acos atan atan2 sinh cosh tanh"


def _call(name: str, *args: Any) -> Any:
    if name == "log" and len(args) == 2:
        above, below = (_call(name, arg) if type(arg) is Traced else math.log(arg) for arg in args)
        return above / below
    ufunc = getattr(np, name)
    scalars = len(args) == ufunc.nin and all(
        isinstance(arg, int | float) or (type(arg) is Traced and not arg.shape and arg.dtype.kind != "U")
        for arg in args
    )
    if not scalars or rows.tabled_items(operands_within(args) or [bytes(8)]) <= _MOST_TABLED:
        return tabulate.tabulate_library(getattr(math, name), args, {})
    result = ufunc(*(cast(arg, FLOAT) for arg in args))
    if name in _WHOLE:
        return cast(result, int, Form.PYTHON)
    finite = functools.reduce(np.logical_and, map(np.isfinite, args))
    hazard(operand_of(finite & ~np.isfinite(result)), f"math.{name} has no finite value")
    return cast(result if name in _EXACT else approximate(result), FLOAT, Form.PYTHON)


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    getattr(math, name): functools.partial(_call, name) for name in (*_EXACT, *_ROUNDED.split())
}
