"""A figure at the values that a slide gives it."""

from ldk.diagnostics import AuthorError, Location
from ldk.live.compiled import Placed, mark_root
from ldk.live.figure import Figure
from ldk.live.purity import Watch


def place(figure: Figure, overrides: dict[str, str], where: Location) -> Placed:
    """The figure as it first shows, with `overrides` for defaults."""
    chosen = _indices(figure, overrides, where)
    controls = {
        name: control.starting_at(chosen.get(name, control.default))
        for name, control in figure.controls.items()
    }
    state = tuple(control.default for control in controls.values())
    figure.refresh()
    with figure.failing_at(state):
        if figure.controls:
            with Watch(figure) as watch:
                svg = watch.run(lambda: figure(**figure.values_at(state)).to_svg())
        else:
            svg = figure().to_svg()
    views = [control.view(name) for name, control in controls.items()]
    return Placed(name=figure.name, svg=mark_root(svg, figure=figure.name), controls=views)


def input_values(figure: Figure, overrides: dict[str, str], where: Location) -> dict[str, str]:
    """What the native inputs hold at these values."""
    chosen = _indices(figure, overrides, where)
    return {name: figure.controls[name].input_value(index) for name, index in chosen.items()}


def _indices(figure: Figure, overrides: dict[str, str], where: Location) -> dict[str, int]:
    indices = {}
    for name, text in overrides.items():
        if name not in figure.controls:
            known = ", ".join(figure.controls) or "none"
            raise AuthorError(where, f"figure {figure.name} has no control {name}; its controls: {known}")
        try:
            indices[name] = figure.controls[name].index_of(text)
        except ValueError as error:
            raise AuthorError(where, f"{name}: {error}") from None
    return indices
