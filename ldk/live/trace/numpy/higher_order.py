"""NumPy functions that call the author's own. Each is given the `call` that traces those."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.graph.nodes import NAN, Node
from ldk.live.trace.lifting import assemble, holds_traced, lift, refuse_all
from ldk.live.trace.numpy.elementwise import as_python, cast, whole_of
from ldk.live.trace.numpy.masked import Selection
from ldk.live.trace.numpy.reducing import numbers
from ldk.live.trace.stand_in import BOOL, FLOAT, common_shape, dtype_of

Call = Callable[..., Any]


def vectorised(call: Call, function: Any, *args: Any) -> Any:
    if function.signature or function.excluded or (function.otypes or "d") != "d":
        refuse_all("np.vectorize is not traced with these options", function.pyfunc, args)
    arrays = [numbers(arg, args) for arg in args]
    shape = common_shape(*arrays)
    columns = [np.ravel(np.broadcast_to(array, shape)) for array in arrays]
    results = [call(function.pyfunc, *map(as_python, items)) for items in zip(*columns, strict=True)]
    table, first, whole = assemble(results), results[0], whole_of(results[0])
    if table.ndim != 1 or whole == NAN or table.dtype.kind == "U":
        refuse_all("np.vectorize is traced for one number from each item", results)
    # Its first result sets the type of them all.
    dtype = FLOAT if function.otypes else dtype_of(first)
    table = cast(table, dtype)
    if isinstance(whole, Node) and not function.otypes:
        table = cast(table, int) if first.is_whole() else table
    return np.reshape(table, shape)


def _piecewise(call: Call, x: Any, condlist: Any, funclist: Any) -> Any:
    x = numbers(x, condlist)
    if x.ndim != 1 or type(condlist) is not list or len(funclist) - len(condlist) not in (0, 1):
        refuse_all("np.piecewise is not traced in this form", x, condlist, funclist)
    masks = [cast(lift(mask), BOOL) for mask in condlist]
    result = np.zeros_like(x)
    for mask, piece in zip([*masks, ~np.any(np.stack(masks), axis=0)], funclist, strict=False):
        value = call(piece, Selection(x, mask)) if callable(piece) else piece
        if value.matches(mask) if type(value) is Selection else not np.ndim(value):
            result = np.where(mask, cast(getattr(value, "full", value), x.dtype), result)
        else:
            refuse_all("np.piecewise is not traced in this form", x, condlist, funclist)
    return result if holds_traced(result) else np.array(result)


FUNCTIONS: dict[Any, Call] = {np.piecewise: _piecewise}
