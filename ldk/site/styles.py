"""The author's style: colours and fonts from the front matter, and style sheets made self-contained."""

import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote, unquote

from ldk.diagnostics import Diagnostics, Location
from ldk.markdown.files import read_text
from ldk.markdown.model import Settings
from ldk.markdown.options.yaml_values import as_list
from ldk.paths import TEMPLATES, spellings
from ldk.site.cache import Cache
from ldk.site.media import MEDIA_TYPES, MediaFiles, scrub_pasted
from ldk.site.reveal import CONTRAST_RULES, translated

_COLOURS = ("ink", "paper", "muted", "accent", "primary", "heading", "link")
_FONTS = {"text": "font", "heading": "heading-font", "mono": "mono-font"}
_QUARTO_KEYS = {
    "fontcolor": "ink",
    "backgroundcolor": "paper",
    "linkcolor": "link",
    "mainfont": "font",
    "monofont": "mono-font",
    "fontsize": "font-size",
}
_TEXT_FALLBACK = '"Noto Sans", "Noto Sans Math", sans-serif'
_CODE_FALLBACK = '"JetBrains Mono", "Noto Sans Math", monospace'
_IN_ADDRESSES = "%/:?#&=+,;@"
_GENERIC_FAMILIES = ("serif", "sans-serif", "monospace", "cursive", "system-ui")


class Styles:
    def __init__(
        self, deck: Path, settings: Settings, media: MediaFiles, cache: Cache, diagnostics: Diagnostics
    ) -> None:
        self.files: set[Path] = set()
        self._deck = deck
        self._settings = settings
        self._media = media
        self._cache = cache
        self._diagnostics = diagnostics
        self._remote_imports: list[str] = []
        self._font_faces: list[str] = []

    def css(self) -> str:
        themes = [sheet.path for sheet in self._settings.stylesheets if sheet.path.suffix == ".scss"]
        sheets = [CONTRAST_RULES] if self._settings.stylesheets else []
        if any(str(name).endswith("css") for name in as_list(self._settings.metadata.get("theme"))):
            sheets.append((TEMPLATES / "own-theme.css").read_text("utf-8"))
        sheets += [translated(self._theme(themes), is_theme=True)] if themes else []
        variables = "".join(f"--{name}:{value};" for name, value in self._variables().items())
        sheets += [f":root{{{variables}}}"] if variables else []
        sheets += [
            translated(self._sheet(sheet.path, ()), is_theme=False)
            for sheet in self._settings.stylesheets
            if sheet.path not in themes
        ]
        css = "\n".join([*self._remote_imports, *self._font_faces, *sheets])
        return scrub_pasted(css)

    def _variables(self) -> dict[str, str]:
        metadata, locations = self._settings.metadata, self._settings.locations
        given = [
            (name, metadata[key], locations[key]) for key, name in _QUARTO_KEYS.items() if key in metadata
        ]
        colours = dict(zip(_COLOURS, _COLOURS, strict=True))
        for key, names in [("colors", colours), ("colours", colours), ("fonts", _FONTS)]:
            values = metadata.get(key, {})
            if isinstance(values, dict) and values.keys() <= names.keys():
                given += [(names[name], value, locations[key]) for name, value in values.items()]
            else:
                self._diagnostics.error(
                    locations[key], f"`{key}` is a mapping whose keys are {', '.join(names)}"
                )
        return {name: self._value(name, value, location) for name, value, location in given}

    def _value(self, name: str, value: object, location: Location) -> str:
        text = str(value)
        if name == "font-size" and type(value) in (int, float):
            return f"{value}px"
        if (
            not isinstance(value, str)
            or re.search(r"[;{}<>\\\n]|/\*", text)
            or text.count("(") != text.count(")")
        ):
            problem = "has no value; put a #colour in quotes" if value is None else f"cannot be {text}"
            self._diagnostics.error(location, f"the {name} setting {problem}")
        elif name in _FONTS.values():
            fallback = _CODE_FALLBACK if name == "mono-font" else _TEXT_FALLBACK
            return f"{self._families(name, text, location)}, {fallback}"
        return text

    def _families(self, name: str, text: str, location: Location) -> str:
        if MEDIA_TYPES.get(Path(text).suffix.lower(), "").startswith("font/"):
            source = self._embedded(text, location)
            self._font_faces.append(f'@font-face{{font-family:"own {name}";src:{source}}}')
            return f'"own {name}"'
        families = [family.strip().replace('"', "").strip("'") for family in text.split(",")]
        return ", ".join(family if family in _GENERIC_FAMILIES else f'"{family}"' for family in families)

    def _read(self, path: Path) -> str:
        self.files.add(path)
        with self._diagnostics.collecting():
            return read_text(path)
        return ""

    def _theme(self, paths: list[Path]) -> str:
        from ldk.site.scss import compile_theme

        sources = {path: self._read(path) for path in paths}
        css = ""
        with self._diagnostics.collecting():
            css = compile_theme(sources, self.files, self._deck, self._cache, self._diagnostics)

        def locate(address: str, _: int) -> Location:
            path = next((path for path in paths if address in sources[path]), paths[0])
            return Location(str(path), sources[path].partition(address)[0].count("\n") + 1)

        return self._self_contained(css, locate, ())

    def _sheet(self, path: Path, importers: tuple[Path, ...]) -> str:
        return self._self_contained(
            self._read(path),
            lambda _, line: Location(str(path), line + 1),
            (*importers, path.resolve()),
        )

    def _self_contained(
        self, css: str, locate: Callable[[str, int], Location], importers: tuple[Path, ...]
    ) -> str:
        """Without its comments, and with the files that it names in place of their names."""
        from ldk.markdown.css import rewrite

        def is_local(address: str, location: Location) -> bool:
            if is_remote := re.match(r"(?i)(https?:)?//", address):
                self._diagnostics.warn(
                    location, f"{address} will not load offline; keep a copy beside the deck"
                )
            return bool(address) and not (is_remote or address.startswith(("#", "data:")))

        def url(address: str, line: int) -> str | None:
            location = locate(address, line)
            return self._embedded(address, location) if is_local(address, location) else None

        def imported(address: str, line: int, media: str) -> str:
            if not is_local(address, location := locate(address, line)):
                # An import counts only at the very top of a style sheet.
                self._remote_imports.append(f'@import "{quote(address, safe=_IN_ADDRESSES)}" {media};')
                return ""
            path = self._find(address, location)
            if path is None or path.resolve() in importers:
                return ""
            sheet = self._sheet(path, importers)
            return f"@media {media}{{{sheet}}}" if media and not media.startswith("layer") else sheet

        return rewrite(css, url, imported)

    def _embedded(self, address: str, location: Location) -> str:
        path = self._find(address, location)
        fragment = "".join(address.partition("#")[1:])
        return (
            f'url("{self._media.address(path, location, self._diagnostics)}{fragment}")' if path else "none"
        )

    def _find(self, address: str, location: Location) -> Path | None:
        name = unquote(re.split("[?#]", address)[0])
        folders = [Path(location.file).parent, self._deck.parent]
        for path in (path for folder in folders for path in spellings(folder, name)):
            if path.is_file():
                return path
            self.files.add(path)
        self._diagnostics.error(location, f"no file {name}; give its path from the folder of this file")
        return None
