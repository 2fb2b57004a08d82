"""The title slide, from the front matter."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from ldk.diagnostics import Location
from ldk.markdown.attributes import Attributes
from ldk.markdown.html.titles import option_html
from ldk.markdown.html.writer import Writer
from ldk.markdown.options.dates import format_date
from ldk.markdown.options.yaml_values import Options, as_list


class Titles(NamedTuple):
    """Each as HTML."""

    title: str
    subtitle: str
    authors: str
    date: str


def title_attributes(options: Options) -> Attributes:
    given = options.get("title-slide-attributes")
    attributes = Attributes()
    for key, value in given.items() if isinstance(given, dict) else ():
        attributes.values[key] = str(value).lower() if isinstance(value, bool) else str(value)
    attributes.classes = attributes.take("class").split()
    return attributes


def write_title_slide(writer: Writer, options: Options, deck: Path) -> Titles:
    def html(key: str, value: Any) -> str:
        return option_html(writer, value, options.locations.get(key, Location(str(deck), 1)))

    def write(tag: str, name: str, content: str) -> str:
        if content:
            with writer.element(tag, Attributes(name)):
                writer.out.append(content)
        return content

    title = write("h1", "title", html("title", _text(options.get("title"))))
    subtitle = write("p", "subtitle", html("subtitle", _text(options.get("subtitle"))))
    key = "author" if "author" in options else "authors"
    names = []
    if authors := as_list(options.get(key)):
        writer.out.append('<div class="authors">')
        for author in authors:
            with writer.element("div", Attributes("author")):
                names.append(write("p", "author-name", html(key, _name(author))))
                details = author if isinstance(author, dict) else {}
                for detail in ("affiliation", "affiliations", "institute", "email"):
                    for each in as_list(details.get(detail)):
                        write("p", "affiliation", html(key, _name(each)))
        writer.out.append("</div>")
    for institute in as_list(options.get("institute")):
        write("p", "institute", html("institute", _name(institute)))
    date = write("p", "date", html("date", _date(options, deck)))
    return Titles(title, subtitle, ", ".join(names), date)


def _text(value: Any) -> str:
    """YAML reads an unquoted `[draft]` as a list."""
    return f"[{', '.join(map(_text, value))}]" if isinstance(value, list) else _name(value)


def _name(value: Any) -> str:
    if not isinstance(value, dict):
        return "" if value is None else str(value)
    if "name" in value or "literal" in value:
        return _name(value.get("name") or value.get("literal"))
    return " ".join(str(value[key]) for key in ("given", "family") if key in value)


def _date(options: Options, deck: Path) -> str:
    written = _text(options.get("date"))
    if not written:
        return ""
    if re.match(r"`r .*Sys\.(Date|time)", written):
        written = "today"
    return format_date(written, str(options.get("date-format") or ""), str(options.get("lang")), deck)
