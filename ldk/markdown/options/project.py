"""A Quarto project: its files of options, and the profiles that choose among them."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ldk.diagnostics import AuthorError, Location
from ldk.markdown.files import Files, read_text
from ldk.markdown.options.spelling import in_series, misspelt, refuse_misspelling
from ldk.markdown.options.yaml_values import Options, as_list, load_options


def names_in(value: Any) -> list[str]:
    """From a list, or from text with commas or spaces."""
    return " ".join(map(str, as_list(value))).replace(",", " ").split()


class Project:
    """`QUARTO_PROFILE` names the profiles, or else the default does. A group with none adds its first."""

    def __init__(self, files: Files) -> None:
        self.profiles: list[str] = []
        self.sources: list[Options] = []  # later ones win
        self._files = files
        self._declared: list[str] = []

    def read(self) -> None:
        shared, local = list(self._load("_quarto")), list(self._load("_quarto", ".local"))
        settings = Options()
        for options in (*shared, *local):
            settings.merge(_profile_settings(options))
        default, listed = names_in(settings.get("default")), as_list(settings.get("group"))
        nested = all(isinstance(group, list) for group in listed)
        groups = [names_in(group) for group in (listed if nested else [listed])]
        asked = names_in(os.environ.get("QUARTO_PROFILE")) or default
        self.profiles = asked + [
            name for group in groups if set(asked).isdisjoint(group) for name in group[:1]
        ]
        with_file = [path.stem.partition("-")[2] for path in self._files.project.glob("_quarto-*.y*ml")]
        self._declared = [*(name for group in groups for name in group), *with_file]
        for name in asked:
            start = settings.locations.get("default") or Location(str(self._files.deck), 1)
            if name not in self._declared:
                _refuse_misspelt_profile(name, self._declared + default, start)
        chosen = [options for name in reversed(self.profiles) for options in self._load(f"_quarto-{name}")]
        self.sources = [*shared, *chosen, *local]

    def is_active(self, name: str, location: Location) -> bool:
        rivals = [each for each in self.profiles if name not in self._declared or each not in self._declared]
        if name not in self.profiles:
            _refuse_misspelt_profile(name, rivals, location)
        return name in self.profiles

    def _load(self, stem: str, ending: str = "") -> Iterator[Options]:
        for suffix in (".yml", ".yaml"):
            if path := self._files.find(stem + suffix + ending, self._files.project):
                yield load_file(path)


def load_file(path: Path) -> Options:
    return load_options(read_text(path), Location(str(path), 1))


def _profile_settings(options: Options) -> Options:
    for key, location in options.locations.items():
        refuse_misspelling(key, ["profile"], location)
    settings = options.get("profile") or Options()
    if not isinstance(settings, Options) or settings.keys() - {"default", "group"}:
        message = "`profile` takes only `default` and `group`, as in `profile: {default: student}`"
        raise AuthorError(options.locations["profile"], message)
    return settings


def _refuse_misspelt_profile(name: str, others: list[str], location: Location) -> None:
    other = misspelt(name, others)
    if other and not in_series(name, other):
        advice = "correct one, or list both under `profile: group:` in _quarto.yml"
        raise AuthorError(location, f"the profiles `{name}` and `{other}` are nearly alike; {advice}")
