"""Lays out Python's results on the slides: cell outputs, figures, their controls, and steps that set them."""

import json
from collections import defaultdict
from dataclasses import dataclass

from markupsafe import Markup

from ldk.diagnostics import Diagnostics
from ldk.execute.python.engine import figure_name
from ldk.execute.python.job import Output, Result
from ldk.live.compiled import Placed, bind
from ldk.markdown.deck import DeckSource
from ldk.markdown.model import Media, PlaceControls, Request, SetControls
from ldk.site.media import MediaFiles, scrub_pasted
from ldk.site.templates import Templates

LARGEST_THUMBNAIL = 200_000


@dataclass
class _Placement:
    id: str
    key: str
    order: int  # of its request in the deck
    placed: Placed
    controls_moved: bool = False


class Answers:
    def __init__(
        self,
        source: "DeckSource",
        ran: list[Request],
        result: Result,
        templates: Templates,
        media: MediaFiles,
        diagnostics: Diagnostics,
    ) -> None:
        self.html: dict[Request, str] = {}
        self.tables: dict[str, str] = {}
        self._thumbnails: dict[str, list[str]] = {"live": [], "static": []}
        self._source = source
        self._result = result
        self._templates = templates
        self._media = media
        self._diagnostics = diagnostics
        self._order = {request: number for number, request in enumerate(source.requests)}
        self._on_slide: dict[tuple[str, str], list[_Placement]] = defaultdict(list)
        self._table_ids: dict[str, str] = {}
        outputs = dict(zip(ran, result["outputs"], strict=True))
        parts = {request: [self._part(request, output) for output in outputs[request]] for request in ran}
        for request in source.requests:
            if isinstance(request, PlaceControls):
                self.html[request] = self._moved_controls(request)
            elif isinstance(request, Media):
                self.html[request] = self._address(request)
        for number, request in enumerate(ran):
            if isinstance(request, SetControls):
                self.html[request] = self._setting(request, number)
            else:
                self.html[request] = "".join(
                    part if isinstance(part, str) else self._figure(part) for part in parts[request]
                )

    def thumbnail(self) -> str:
        """The first live figure, or else the first chart."""
        charts = [*self._thumbnails["live"], *self._thumbnails["static"]]
        # Ids, which matplotlib's plots have, could collide with those of another deck's thumbnail.
        return next((svg for svg in charts if len(svg) <= LARGEST_THUMBNAIL and ' id="' not in svg), "")

    def _address(self, request: Media) -> str:
        return self._media.address(request.path, request.location, self._diagnostics, request.use)

    def _part(self, request: Request, output: Output) -> str | _Placement:
        content = output["content"]
        if output["kind"] in ("markdown", "raw"):
            return self._source.output(
                content, request.location, self._address, is_html=output["kind"] == "raw"
            )
        if output["kind"] == "html":
            return scrub_pasted(content)
        if output["kind"] == "chart":
            return self._boxed("static", scrub_pasted(content))
        drawn = self._result["figures"].get(content)
        placed = drawn["placements"].get(output["placement"]) if drawn else None
        if placed is None:
            return ""  # it failed, and has been reported
        same = self._on_slide[request.slide, placed["name"]]
        count = f"~{len(same) + 1}" if same else ""
        same.append(
            _Placement(f"{request.slide}~{placed['name']}{count}", content, self._order[request], placed)
        )
        return same[-1]

    def _boxed(self, kind: str, svg: str, form: str = "") -> str:
        self._thumbnails[kind].append(svg)
        return f'<div class="figure {kind}"><div class="figure-chart">{svg}</div>{form}</div>'

    def _figure(self, placement: _Placement) -> str:
        svg, document = (
            placement.placed["svg"],
            self._result["figures"][placement.key]["compiled"]["document"],
        )
        if not document:
            return self._boxed("static", svg)
        tables = self._table_ids.setdefault(document, f"ldk~tables~{len(self._table_ids) + 1}")
        self.tables[tables] = document
        form = "" if placement.controls_moved else self._controls(placement)
        return self._boxed("live", bind(svg, tables, placement.id), form)

    def _controls(self, placement: _Placement) -> str:
        return self._templates.render(
            "controls.html.j2",
            name=placement.placed["name"],
            placement=placement.id,
            controls=placement.placed["controls"],
            label=lambda text: Markup(self._source.label(text)),
        )

    def _live_on_slide(self, request: PlaceControls | SetControls) -> list[_Placement]:
        name = figure_name(request.name)
        placements = self._on_slide[request.slide, name]
        live = [placement for placement in placements if placement.placed["controls"]]
        if placements and not live:
            self._diagnostics.error(request.location, f"the figure `{name}` has no controls")
        elif not live and not self._result["errors"]:
            advice = f"place it with {{{{< figure {name} >}}}}"
            self._diagnostics.error(request.location, f"no figure `{name}` is on this slide; {advice}")
        return live

    def _moved_controls(self, request: PlaceControls) -> str:
        live = self._live_on_slide(request)
        for placement in live:
            if not placement.controls_moved:
                placement.controls_moved = True
                return self._controls(placement)
        if live:
            self._diagnostics.error(request.location, f"the controls of `{request.name}` are already placed")
        return ""

    def _setting(self, request: SetControls, step: int) -> str:
        live = self._live_on_slide(request)
        if not live:
            return ""
        placement = [live[0], *(above for above in live if above.order < self._order[request])][-1]
        inputs = self._result["settings"][str(step)][placement.key]
        if isinstance(inputs, str):
            self._diagnostics.error(request.location, inputs)
        return json.dumps({"placement": placement.id, "inputs": inputs})
