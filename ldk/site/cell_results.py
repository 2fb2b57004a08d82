"""Lays out Python's results on the slides: cell outputs, figures, their controls, and steps that set them."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from markupsafe import Markup

from ldk.diagnostics import AuthorError, Diagnostics
from ldk.execute.python.job import Output, Result
from ldk.live.markup import FigureMarkup
from ldk.markdown.deck import DeckSource
from ldk.markdown.model import Media, PlaceControls, Request, SetControls, ShowValue
from ldk.site.media import MediaFiles, scrub_pasted
from ldk.site.placements import Placements, Unplaced
from ldk.site.templates import Templates

LARGEST_THUMBNAIL = 200_000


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
        self._charts: list[str] = []
        self._source = source
        self._result = result
        self._templates = templates
        self._media = media
        self._diagnostics = diagnostics
        self._placements = placements = Placements(source.requests, result, self._controls)
        self.tables = placements.tables
        outputs = dict(zip(ran, result["outputs"], strict=True))
        figures = [
            (request, each) for request in ran for each in outputs[request] if each["kind"] == "figure"
        ]
        placed: dict[int, Callable[[], str]] = {}
        for request, output in sorted(figures, key=lambda pair: "part" in pair[1]):
            with diagnostics.collecting():
                placed[id(output)] = placements.add(request, output)
        for request in source.requests:
            with diagnostics.collecting(), suppress(Unplaced):
                if isinstance(request, PlaceControls):
                    self.html[request] = placements.moved_controls(request)
                elif isinstance(request, ShowValue):
                    self.html[request] = placements.value(request)
                elif isinstance(request, Media):
                    self.html[request] = self._address(request)
        for number, request in enumerate(ran):
            with diagnostics.collecting(), suppress(Unplaced):
                if isinstance(request, SetControls):
                    self.html[request] = self._setting(request, number)
                else:
                    self.html[request] = self._outputs(request, outputs[request], placed)

    def thumbnail(self) -> str:
        """The first live figure, or else the first chart."""
        charts = [*self._placements.charts(), *self._charts]
        # Ids, which matplotlib's plots have, could collide with those of another deck's thumbnail.
        return next((svg for svg in charts if len(svg) <= LARGEST_THUMBNAIL and ' id="' not in svg), "")

    def scripts(self) -> str:
        """Those that the outputs need, each once."""
        files = dict.fromkeys(
            file
            for outputs in self._result["outputs"]
            for each in outputs
            for file in each.get("scripts", ())
        )
        texts = (Path(file).read_text("utf-8").replace("</script", "<\\/script") for file in files)
        return "".join(f"<script>{text}</script>" for text in texts)

    def _address(self, request: Media) -> str:
        return self._media.address(request.path, request.location, self._diagnostics, request.use)

    def _outputs(self, request: Request, outputs: list[Output], placed: dict[int, Callable[[], str]]) -> str:
        """A cell's Markdown is read as one text, since a div that it opens may hold the plots that follow."""

        def html(output: Output) -> str:
            return placed[id(output)]() if id(output) in placed else self._output(request, output)

        if not any(each["kind"] == "markdown" for each in outputs):
            return "".join(map(html, outputs))
        text = "\n\n".join(
            each["content"] if each["kind"] == "markdown" else f'<div data-cell-output="{index}"></div>'
            for index, each in enumerate(outputs)
        )
        whole = self._source.output(text, request.location, self._address, is_html=False)
        place = r'<div [^<>]*?data-cell-output="(\d+)"[^<>]*></div>'
        return re.sub(place, lambda found: html(outputs[int(found[1])]), whole)

    def _output(self, request: Request, output: Output) -> str:
        content = output["content"]
        if output["kind"] in ("markdown", "raw"):
            return self._source.output(
                content, request.location, self._address, is_html=output["kind"] == "raw"
            )
        if output["kind"] == "html":
            return scrub_pasted(content)
        if output["kind"] == "chart":
            self._charts.append(content := scrub_pasted(content))
            return f'<div class="figure static"><div class="figure-chart">{content}</div></div>'
        return ""  # a figure that could not be placed

    def _controls(self, markup: FigureMarkup) -> str:
        return self._templates.render(
            "controls.html.j2",
            name=markup.placed["name"],
            placement=markup.placement,
            controls=markup.placed["controls"],
            label=lambda text: Markup(self._source.label(text)),
        )

    def _setting(self, request: SetControls, step: int) -> str:
        placement = self._placements.set_by(request)
        inputs = self._result["settings"][str(step)][placement.key]
        if isinstance(inputs, str):
            raise AuthorError(request.location, inputs)
        return json.dumps({"placement": placement.markup.placement, "inputs": inputs})
