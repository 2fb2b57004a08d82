"""A figure at the values that a slide gives it."""

from contextlib import nullcontext
from html import escape

from ldk.diagnostics import AuthorError, Location
from ldk.live.compiled import PRINTED, Placed, PlacedPart
from ldk.live.figure import Figure
from ldk.live.markup import attribute_text
from ldk.live.parts import Part, kind_of
from ldk.live.purity import Watch
from ldk.plot.svg import Node, expand, printable, to_svg

_VOID = ("br", "hr", "img", "col", "wbr", "input")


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
        with Watch(figure) if figure.controls else nullcontext():
            drawing = figure.drawing_at(**figure.values_at(state))
            parts = {name: placed_part(part) for name, part in drawing.parts.items()}
        if len(parts) == 1 and not parts[PRINTED]["content"] and not figure.may_be_blank:
            raise TypeError(f"it returned {type(drawing.result).__name__}: end it with `return chart`")
    views = [control.view(name) for name, control in controls.items()]
    return Placed(name=figure.name, parts=parts, controls=views)


def placed_part(part: Part) -> PlacedPart:
    kind, scene = kind_of(part), part.scene()
    if kind == "chart":
        return PlacedPart(kind=kind, content=to_svg(scene))
    [(_, _, content)] = expand(scene)
    return PlacedPart(kind=kind, content=printable(content) if isinstance(content, str) else _html(content))


def _html(content: list[Node] | str) -> str:
    if isinstance(content, str):
        # A parser would drop a line break at the start of a <pre>.
        return "<!---->" * content.startswith("\n") + escape(printable(content), quote=False)
    return "".join(
        f"<{tag}{attribute_text(attrs)}" + ("/>" if tag in _VOID else f">{_html(inner)}</{tag}>")
        for tag, attrs, inner in content
    )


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
