"""Gathers a deck's options from its front matter and from the files that it shares with other decks."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ldk.diagnostics import Diagnostics, Location
from ldk.markdown.files import Files
from ldk.markdown.options.project import Project, load_file
from ldk.markdown.options.yaml_values import Options, as_list, load_options
from ldk.markdown.source import FrontMatter

# These add up from file to file. Each entry keeps its own location, which its path starts from.
_LISTS = (
    "css",
    "bibliography",
    "header-includes",
    "include-in-header",
    "include-before-body",
    "include-after-body",
)
_TITLE_KEYS = ("title", "subtitle", "author", "date", "institute", "order", "draft")
_PROJECT_KEYS = ("project", "website", "book", "manuscript", "profile")


class Metadata:
    """The last wins: the project, its profiles, each folder down to the deck's, its includes, the deck."""

    def __init__(
        self, deck: Path, front_matter: list[FrontMatter], files: Files, diagnostics: Diagnostics
    ) -> None:
        self.options = Options()
        self._lists: dict[str, list[tuple[Any, Location]]] = {}
        self._files = files
        self._diagnostics = diagnostics
        self._read: set[Path] = set()
        self.project = Project(files)
        with diagnostics.collecting():
            self.project.read()
        for options in self.project.sources:
            self._add(options, _PROJECT_KEYS)
        for path in self._folder_files():
            self._add_file(path, _PROJECT_KEYS)
        for yaml, start in sorted(front_matter, key=lambda each: each.location.path == deck):
            with diagnostics.collecting():
                self._add(load_options(yaml, start), () if start.path == deck else _TITLE_KEYS)

    def entries(self, key: str) -> list[tuple[Any, Location]]:
        """The items of an option that may be one value or a list."""
        if key in _LISTS:
            return self._lists.get(key, [])
        return [(item, self.options.locations[key]) for item in as_list(self.options.get(key))]

    def file(self, name: Any, what: str, location: Location) -> Path:
        """A file named at `location`: beside the file that names it, or else beside the deck."""
        return self._files.find(str(name), Path(location.file).parent) or self._files.require(
            str(name), what, location
        )

    def _folder_files(self) -> Iterator[Path]:
        folder, project = self._files.folder, self._files.project
        folders = [each for each in (*reversed(folder.parents), folder) if each.is_relative_to(project)]
        for stem in (each / "_metadata" for each in folders):
            yield from filter(self._files.exists, (stem.with_suffix(".yml"), stem.with_suffix(".yaml")))

    def _add_file(self, path: Path, ignored: tuple[str, ...]) -> None:
        if path not in self._read:
            self._read.add(path)
            with self._diagnostics.collecting():
                self._add(load_file(path), ignored)

    def _add(self, options: Options, ignored: tuple[str, ...]) -> None:
        options.merge(_slide_format(options.pop("format", None)))
        for key in ("metadata-files", "metadata-file"):
            for name in as_list(options.pop(key, None)):
                with self._diagnostics.collecting():
                    self._add_file(self.file(name, "metadata file", options.locations[key]), _PROJECT_KEYS)
        for key in ignored:
            options.pop(key, None)
        for key in options.keys() & _LISTS:
            self._lists.setdefault(key, []).extend(
                (item, options.locations[key]) for item in as_list(options[key])
            )
        self.options.merge(options)


def _slide_format(formats: Any) -> Options:
    """The options under `format: revealjs:`, or under a variant such as `clean-revealjs`."""
    for mapping in as_list(formats):
        if isinstance(mapping, Options):
            for name, options in mapping.items():
                if ("revealjs" in name or name == "ldk") and isinstance(options, Options):
                    return options
    return Options()
