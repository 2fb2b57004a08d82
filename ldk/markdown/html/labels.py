"""Numbered things, and the references to them."""

from collections import Counter
from typing import NamedTuple

from ldk.diagnostics import Diagnostics, Location

THEOREMS = {
    "thm": "Theorem",
    "lem": "Lemma",
    "cor": "Corollary",
    "prp": "Proposition",
    "cnj": "Conjecture",
    "def": "Definition",
    "exm": "Example",
    "exr": "Exercise",
    "sol": "Solution",
    "rem": "Remark",
    "alg": "Algorithm",
}
CALLOUTS = {"nte": "Note", "tip": "Tip", "wrn": "Warning", "imp": "Important", "cau": "Caution"}
NAMES = {
    **THEOREMS,
    **CALLOUTS,
    "eq": "Equation",
    "fig": "Figure",
    "tbl": "Table",
    "lst": "Listing",
    "sec": "Section",
}


def kind_of(label: str) -> str:
    """The `fig` of `fig-scatter`, or "" for an id that is not numbered."""
    prefix, dash, _ = label.partition("-")
    return prefix.lower() if dash and prefix.lower() in NAMES else ""


class Target(NamedTuple):
    name: str  # "Figure"; "" where the number stands alone
    number: str
    slide: str
    location: Location


class Labels:
    def __init__(self, diagnostics: Diagnostics) -> None:
        self.slides: dict[str, str] = {}  # for each id in the deck, the slide that holds it
        self._diagnostics = diagnostics
        self._counts: Counter[str] = Counter()
        self._targets: dict[str, Target] = {}
        self._repeats: dict[str, Location] = {}

    def __contains__(self, label: str) -> bool:
        return label in self._targets

    def count(self, kind: str) -> str:
        self._counts[kind] += 1
        return str(self._counts[kind])

    def define(self, label: str, target: Target) -> None:
        if self._targets.setdefault(label, target) is not target:
            self._repeats.setdefault(label, target.location)

    def find(self, label: str, location: Location) -> Target | None:
        target = self._targets.get(label) or self._targets.get(label[:1].lower() + label[1:])
        if target is None:
            message = f"nothing on show is labelled {label}; check the spelling, or add {{#{label}}}"
            self._diagnostics.warn(location, message)
        elif label in self._repeats:
            message = f"the label {label} is already used at {target.location}; rename one"
            self._diagnostics.error(self._repeats[label], message)
        return target
