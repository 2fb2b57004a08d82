"""Renders the Jinja templates: the author's where they have one, else ours."""

import os
import re
import sys
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import cache
from pathlib import Path

import jinja2
from jinja2 import (
    BytecodeCache,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    TemplateSyntaxError,
)
from jinja2.bccache import Bucket

from ldk.diagnostics import AuthorError, Diagnostics, Location, author_location
from ldk.execute.inputs import TEMPLATE_FOLDER, digest, states
from ldk.markdown.model import Settings
from ldk.paths import ASSETS, PACKAGE, TEMPLATES
from ldk.site.cache import Cache
from ldk.site.fonts import font_css
from ldk.site.media import scrub_pasted


@cache
def theme_css() -> str:
    css = "".join(sheet.read_text("utf-8") for sheet in sorted((TEMPLATES / "theme").glob("*.css")))
    return re.sub(r"(?s)/\*.*?\*/\s*|(?<=\n)\s+", "", css)


def script(name: str) -> str:
    return (ASSETS / "scripts" / f"{name}.js").read_text("utf-8")


def override_folders(deck: Path, settings: Settings, diagnostics: Diagnostics) -> list[Path]:
    named = settings.metadata.get("templates")
    if named is None:
        return [deck.parent / TEMPLATE_FOLDER]
    location = settings.locations["templates"]
    folder = Path(location.file).parent / str(named)
    if not folder.is_dir():
        diagnostics.error(location, f"no folder {named}; `templates` names a folder of .j2 files")
    return [folder, deck.parent / TEMPLATE_FOLDER]


class _Compiled(BytecodeCache):
    """Our own templates' bytecode lies with that of our modules. Jinja checks it against their source."""

    _cache = Cache(PACKAGE / "__pycache__", digest(sys.version, states("stamp", [__file__, jinja2.__file__])))

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(b64decode(self._cache.load(TEMPLATES, bucket.key) or ""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        if bucket.code is not None and Path(bucket.code.co_filename).is_relative_to(TEMPLATES):
            self._cache.store(TEMPLATES, bucket.key, b64encode(bucket.bytecode_to_string()).decode())


class _Overrides(FileSystemLoader):
    """Notes each place where a template was looked for."""

    def __init__(self, folders: list[Path]) -> None:
        super().__init__(folders, encoding="utf-8-sig")
        self.looked_for: set[Path] = set()

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        self.looked_for.update(Path(folder, template) for folder in self.searchpath)
        source, file, is_current = super().get_source(environment, template)
        return scrub_pasted(source), file, is_current


class Templates:
    """An override can extend the template that it replaces: {% extends "ldk/page.html.j2" %}."""

    def __init__(self, folders: list[Path]) -> None:
        ours = FileSystemLoader(TEMPLATES)
        self._overrides = _Overrides(folders)
        self._environment = Environment(
            loader=ChoiceLoader([self._overrides, ours, PrefixLoader({"ldk": ours})]),
            autoescape=True,
            auto_reload=False,
            bytecode_cache=_Compiled(),
        )

    @property
    def files(self) -> set[Path]:
        return self._overrides.looked_for

    def render_page(self, template: str, /, user_css: str, characters: str = "", **context: object) -> str:
        """A whole page. Its fonts go in last, for they must cover whatever text the templates add."""
        fonts = f"/*{os.urandom(8).hex()}*/"
        text = self.render(template, font_css=fonts, theme_css=theme_css(), user_css=user_css, **context)
        return text.replace(fonts, font_css(text, theme_css() + user_css, characters))

    def render(self, template: str, /, **context: object) -> str:
        try:
            return self._environment.get_template(template).render(context)
        except TemplateSyntaxError as error:
            raise AuthorError(
                Location(error.filename or template, error.lineno), error.message or ""
            ) from error
        except Exception as error:
            overrides = sorted(filter(Path.is_file, self.files))
            if not overrides:
                raise
            location = author_location(error, Location(str(overrides[0]), 1))
            advice = (
                f'; to build on ours, extend "ldk/{template}"' if isinstance(error, RecursionError) else ""
            )
            raise AuthorError(location, f"{type(error).__name__}: {error}{advice}") from error
