"""The figures on each slide: where their parts, controls and values go, and which one a step sets."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from ldk.diagnostics import AuthorError
from ldk.execute.python.engine import figure_name
from ldk.execute.python.job import Output, Result
from ldk.live.markup import FigureMarkup
from ldk.markdown.model import PlaceControls, Request, SetControls, ShowValue


@dataclass(eq=False)
class Placement:
    key: str
    order: int  # of its request in the deck
    markup: FigureMarkup
    blocks: list[str]  # the parts that it shows itself
    controls_moved: bool = False
    lent: set[str] = field(default_factory=set)  # the parts that are placed elsewhere on its slide


class Unplaced(Exception):
    """The figure failed, and that has been reported."""


class Placements:
    """`controls` gives the HTML of a figure's form."""

    def __init__(
        self, requests: list[Request], result: Result, controls: Callable[[FigureMarkup], str]
    ) -> None:
        self.tables: dict[str, str] = {}
        self._result = result
        self._controls = controls
        self._order = {request: number for number, request in enumerate(requests)}
        self._on_slide: dict[str, list[Placement]] = defaultdict(list)
        self._table_ids: dict[str, str] = {}

    def add(self, request: Request, output: Output) -> Callable[[], str]:
        """Gives what makes the HTML, once all is placed. Whole figures must come before lone parts."""
        drawn = self._result["figures"].get(output["content"])
        placed = drawn["placements"].get(output["placement"]) if drawn else None
        if not drawn or not placed:
            return str  # it failed, and has been reported
        same = self._named(request.slide, placed["name"])
        count = f"~{len(same) + 1}" if same else ""
        document = drawn["compiled"]["document"]
        tables = document and self._table_ids.setdefault(document, f"ldk~tables~{len(self._table_ids) + 1}")
        if tables:
            self.tables[tables] = document
        markup = FigureMarkup(
            placed, f"{request.slide}~{placed['name']}{count}", tables, drawn["compiled"]["rooms"]
        )
        blocks = markup.blocks
        if "part" in output:
            blocks = [_checked_block(request, markup, output["part"])]
            if same and output["placement"] == "{}":
                host = self._nearest(request, same)
                host.lent.update(blocks)
                return lambda: _figure(host.markup, blocks, "")
        placement = Placement(output["content"], self._order[request], markup, blocks)
        self._on_slide[request.slide].append(placement)
        return lambda: self._own_html(placement, is_whole="part" not in output)

    def _own_html(self, placement: Placement, is_whole: bool) -> str:
        blocks = [name for name in placement.blocks if not is_whole or name not in placement.lent]
        has_form = placement.markup.tables and not placement.controls_moved
        return _figure(placement.markup, blocks, self._controls(placement.markup) if has_form else "")

    def charts(self) -> list[str]:
        """Those of live figures first."""
        placements = [each for slide in self._on_slide.values() for each in slide]
        placements.sort(key=lambda each: (not each.markup.tables, each.order))
        parts = (part for each in placements for part in each.markup.placed["parts"].values())
        return [part["content"] for part in parts if part["kind"] == "chart"]

    def _named(self, slide: str, name: str) -> list[Placement]:
        return [each for each in self._on_slide[slide] if each.markup.placed["name"] == name]

    def _nearest(self, request: Request, placements: list[Placement]) -> Placement:
        """The last above the request, or else the first."""
        ordered = sorted(placements, key=lambda each: each.order)
        return [ordered[0], *(above for above in ordered if above.order < self._order[request])][-1]

    def _found(self, request: Request, name: str) -> list[Placement]:
        if found := self._named(request.slide, name):
            return found
        if self._result["errors"]:
            raise Unplaced
        others = dict.fromkeys(each.markup.placed["name"] for each in self._on_slide[request.slide])
        there = f", which has {', '.join(others)}" if others else ""
        advice = f"place it with {{{{< figure {name} >}}}}"
        raise AuthorError(request.location, f"no figure `{name}` is on this slide{there}; {advice}")

    def _live(self, request: PlaceControls | SetControls) -> list[Placement]:
        name = figure_name(request.name)
        if live := [each for each in self._found(request, name) if each.markup.tables]:
            return live
        raise AuthorError(request.location, f"the figure `{name}` has no controls")

    def moved_controls(self, request: PlaceControls) -> str:
        for placement in self._live(request):
            if not placement.controls_moved:
                placement.controls_moved = True
                return self._controls(placement.markup)
        raise AuthorError(request.location, f"the controls of `{request.name}` are already placed")

    def set_by(self, request: SetControls) -> Placement:
        return self._nearest(request, self._live(request))

    def value(self, request: ShowValue) -> str:
        name, _, part = request.name.rpartition(":")[2].partition(".")
        markup = self._nearest(request, self._found(request, name)).markup
        if part in markup.values:
            return markup.value(part, request.setting)
        if part and part in markup.blocks:
            message = f"`{name}.{part}` is not text; place it with {{{{< figure {name}.{part} >}}}}"
            raise AuthorError(request.location, message)
        lack = f"has no value `{part}`" if part else f"needs the name of a value, as in `{name}.PART`"
        known = ", ".join(each or name for each in markup.values) or "none"
        raise AuthorError(request.location, f"the figure `{name}` {lack}; its values: {known}")


def _checked_block(request: Request, markup: FigureMarkup, part: str) -> str:
    name = markup.placed["name"]
    if part in markup.blocks:
        return part
    if part in markup.values:
        raise AuthorError(
            request.location, f"`{name}.{part}` is text; show it with {{{{< value {name}.{part} >}}}}"
        )
    known = ", ".join(filter(None, [*markup.blocks, *markup.texts])) or "none with a name"
    raise AuthorError(request.location, f"the figure `{name}` has no part `{part}`; its parts: {known}")


def _figure(markup: FigureMarkup, blocks: list[str], form: str) -> str:
    kind = "live" if markup.tables else "static"
    return f'<div class="figure {kind}">{markup.arranged(blocks)}{form}</div>' if blocks or form else ""
