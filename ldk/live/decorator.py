"""`@ldk.figure`."""

from collections.abc import Callable, Sequence
from typing import Any, overload

from ldk.live.controls import Control
from ldk.live.figure import Figure


class _AuthorsFigure(Figure):
    def _repr_html_(self) -> str:
        from ldk.live.notebook.output import notebook_html  # the compiler is slow to import

        return notebook_html(self)


@overload
def figure(function: Callable[..., Any], /) -> Figure: ...
@overload
def figure(
    *, publish: Control | str | Sequence[str] = (), **controls: Control
) -> Callable[[Callable[..., Any]], Figure]: ...
def figure(function: Callable[..., Any] | None = None, /, **controls: Any) -> Any:
    """Make a figure of a function that returns a chart, or a dictionary of parts.

    Its docstring is the alternative text.
    `publish` names outside data that the page may hold whole, although the figure only summarises it.
    """
    publish = () if isinstance(controls.get("publish"), Control) else controls.pop("publish", ())
    names = publish if isinstance(publish, list | tuple) else [publish]
    if not all(isinstance(name, str) for name in names):
        raise TypeError('publish takes the names of variables, in quotes: publish=["marks"]')
    if isinstance(function, Control):
        raise TypeError("name each control after its parameter: @ldk.figure(n=ldk.slider(1, 10))")
    if function is not None:
        return _AuthorsFigure(function, controls, names)
    return lambda function: _AuthorsFigure(function, controls, names)
