"""A figure with working sliders, as a notebook's output."""

from html import escape

import jinja2

from ldk.diagnostics import AuthorError
from ldk.live.compile.compiler import compile_figure
from ldk.live.figure import Figure
from ldk.live.markup import FigureMarkup
from ldk.live.placing import place
from ldk.paths import ASSETS, TEMPLATES


def notebook_html(figure: Figure) -> str:
    try:
        return _framed(figure)
    except AuthorError as error:
        # IPython shows these lines in place of a traceback through ldk.
        vars(error)["_render_traceback_"] = str(error).splitlines
        raise


def _framed(figure: Figure) -> str:
    """In a frame, since notebooks differ in which scripts they run and may show a figure twice."""
    placed = place(figure, {}, figure.location)
    if not figure.controls:
        return _parts(FigureMarkup(placed))
    compiled = compile_figure(figure)
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES))
    page = environment.get_template("notebook.html.j2").render(
        parts=_parts(markup := FigureMarkup(placed, "figure", "tables", compiled["rooms"])),
        name=figure.name,
        placement="figure",
        controls=placed["controls"],
        label=escape,
        document=compiled["document"],
        script=(ASSETS / "scripts" / "live.js").read_text(encoding="utf-8"),
    )
    height = _height(markup) + 70 * -(-len(figure.controls) // 3)
    return (
        f'<iframe title="{escape(figure.description or figure.name)}" srcdoc="{escape(page)}" '
        f'style="width:100%;max-width:900px;height:{height}px;border:0"></iframe>'
    )


def _parts(markup: FigureMarkup) -> str:
    """A notebook has no prose for the values, so they are listed."""
    values = (f"<div>{escape(name and f'{name}: ')}{markup.value(name)}</div>" for name in markup.texts)
    return markup.arranged(markup.blocks) + "".join(values)


def _height(markup: FigureMarkup) -> int:
    lines = len(markup.texts) + sum(
        room.get("rows", 0) + room.get("lines", 0) for room in markup.rooms.values()
    )
    has_chart = any(part["kind"] == "chart" for part in markup.placed["parts"].values())
    return (520 if has_chart else 40) + 30 * lines
