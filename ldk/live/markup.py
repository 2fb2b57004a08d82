"""A placed figure's parts as HTML, for a slide or a notebook. It loads without NumPy."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape

from ldk.live.compiled import PRINTED, ControlView, Placed, Room

_LONGEST_WORD = 20  # characters; a longer value is set like a sentence
# Spare room goes to both sides of a word, unless a mark touches it or its line ends.
_ALIGNMENTS = {"prose": " centred", "punctuated": " close"}
_WIDEST_IN_A_ROW = 2.5  # the mean aspect above which charts come out larger one above another
_TABLE_EMS_A_SQUARE = 7
# templates/scripts/live/values.js has this too.
_MINUS = re.compile(r"(?:(?<![^\s(\[=,])|(?<=\d[eE]))-(?=\.?\d|inf)")


def attribute_text(attributes: Mapping[str, object]) -> str:
    return "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())


@dataclass
class FigureMarkup:
    """`tables` is the id of the figure's document in the page, and "" for a static figure."""

    placed: Placed
    placement: str = ""
    tables: str = ""
    rooms: Mapping[str, Room] = field(default_factory=dict)

    @property
    def blocks(self) -> list[str]:
        """The parts that placing the figure shows."""
        parts = self.placed["parts"]
        names = [name for name, part in parts.items() if part["kind"] in ("chart", "table")]
        return names + [PRINTED] * bool(PRINTED in self.rooms or parts[PRINTED]["content"])

    @property
    def texts(self) -> list[str]:
        return [name for name, part in self.placed["parts"].items() if part["kind"] == "text"]

    @property
    def values(self) -> list[str]:
        """Its text parts, then its controls."""
        return list(dict.fromkeys([*self.texts, *(control["name"] for control in self.placed["controls"])]))

    def _binding(self, role: str, name: str) -> dict[str, str]:
        live = {"data-tables": self.tables, "data-placement": self.placement, f"data-{role}": name}
        return live if self.tables else {}

    def arranged(self, names: list[str]) -> str:
        """Charts and tables side by side if they fit, and what is printed below them."""
        aspects = {name: self._aspect(name) for name in names if name != PRINTED}
        if len(aspects) < 2:
            return "".join(map(self._block, names))
        way = "row" if sum(aspects.values()) <= _WIDEST_IN_A_ROW * len(aspects) else "stack"
        group = "".join(self._block(name, f' style="--share:{share:.3}"') for name, share in aspects.items())
        return f'<div class="figure-{way}">{group}</div>' + (self._block(PRINTED) if PRINTED in names else "")

    def _aspect(self, name: str) -> float:
        box = re.match(r'<svg[^<>]* viewBox="\S+ \S+ (\S+) ([^"]+)"', self.placed["parts"][name]["content"])
        columns = self.rooms.get(name, Room()).get("columns", [])
        return float(box[1]) / float(box[2]) if box else max(1.0, sum(columns) / _TABLE_EMS_A_SQUARE)

    def _block(self, name: str, share: str = "") -> str:
        part, room = self.placed["parts"][name], self.rooms.get(name, Room())
        marks = attribute_text({"data-figure": self.placed["name"], **self._binding("part", name)})
        if part["kind"] == "chart":
            return (
                f'<div class="figure-chart"{share}>{part["content"].replace("<svg", f"<svg{marks}", 1)}</div>'
            )
        counts = ";".join(f"--{key}:{count}" for key, count in room.items() if isinstance(count, int))
        height = counts and f' style="{counts}"'
        if part["kind"] == "printed":
            fonts = "".join(f'<i class="{escape(each)}"></i>' for each in room.get("classes", ()))
            fonts = fonts and f"<template>{fonts}</template>"
            return f'<div class="figure-printed"{height}{marks}>{part["content"]}</div>{fonts}'
        columns = "".join(f'<col style="--room:{width}em"/>' for width in room.get("columns", ()))
        table = f'<table class="dataframe"{marks}><colgroup>{columns}</colgroup>{part["content"]}</table>'
        return f'<div class="figure-table"{height}>{table}</div>'

    def value(self, name: str, setting: str = "prose") -> str:
        """A text part, or else a control's read-out, in one of `ShowValue`'s settings."""
        part = self.placed["parts"].get(name)
        if part and part["kind"] == "text":
            text, marks = part["content"], self._binding("part", name)
            widest = self.rooms.get(name, Room()).get("texts", [])
        else:
            control = next(control for control in self.placed["controls"] if control["name"] == name)
            (text, widest), marks = _readouts(control), self._binding("readout", name)
        if setting in ("maths", "mathml"):
            text, *widest = (_MINUS.sub("−", each) for each in (text, *widest))
        if setting == "mathml":
            return f"<mn{attribute_text(marks)}>{escape(text)}</mn>"
        box = {"data-value": f"{self.placed['name']}.{name}".removesuffix(".")}
        if not self.tables:
            return f"<span{attribute_text(box)}>{escape(text)}</span>"
        is_sentence = max(map(len, widest), default=0) > _LONGEST_WORD
        box["class"] = "live-value" + ("" if is_sentence else _ALIGNMENTS.get(setting, ""))
        rooms = "".join(f'<span data-room="{escape(each)}"></span>' for each in widest)
        return f"<span{attribute_text(box)}><span{attribute_text(marks)}>{escape(text)}</span>{rooms}</span>"


def _readouts(control: ControlView) -> tuple[str, list[str]]:
    """The present one, and the widest."""
    if control["kind"] == "toggle":
        return "on" if control["value"] == "true" else "off", ["on", "off"]
    options = dict(control["options"])
    decimals = len(control["readout"].partition(".")[2])
    ends = (f"{float(end):.{decimals}f}".replace("-", "−") for end in control["range"][:2])
    forms = {re.sub("[0-9]", "0", text) for text in options.values() or control["readouts"] or ends}
    widest = sorted(forms, key=lambda text: (-len(text), text))[:8]
    return options.get(control["value"], control["readout"]), widest
