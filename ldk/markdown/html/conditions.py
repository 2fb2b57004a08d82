"""Whether an element's attributes hide it. What may be a failed attempt to hide it is an error."""

import re

from ldk.diagnostics import AuthorError
from ldk.markdown.attributes import Attributes
from ldk.markdown.html.writer import Writer
from ldk.markdown.options.project import names_in
from ldk.markdown.options.spelling import in_series, misspelt, refuse_misspelling, truth

_OUR_FORMATS = ("html", "html:js", "html4", "html5", "revealjs", "reveal", "ldk")
_CONDITIONS = [
    f"{word}-{subject}" for word in ("when", "unless") for subject in ("format", "meta", "profile")
]
_NOTES = ("notes", "speaker-notes")
_CLASSES = ("hidden", "content-hidden", "content-visible", *_NOTES)
_KEYS = ("hidden", "visibility", *_CONDITIONS)
_TEXT_SUFFIXES = (".md", ".qmd", ".css", ".scss", ".html", ".yml", ".yaml")


def is_conditional(attributes: Attributes) -> bool:
    return "content-visible" in attributes.classes or "content-hidden" in attributes.classes


def is_note(attributes: Attributes) -> bool:
    return any(name.lower() in _NOTES for name in attributes.classes)


def may_be_private(attributes: Attributes) -> bool:
    return any(test(attributes) for test in (is_note, is_conditional, _is_marked_hidden, _is_undisplayed))


def drop_conditions(attributes: Attributes) -> None:
    if attributes.take_class("content-visible") | attributes.take_class("content-hidden"):
        for key in _CONDITIONS:
            attributes.take(key)


def is_hidden(writer: Writer, attributes: Attributes, html: str = "") -> bool:
    """True too after a mistake, which is reported. `html` is the raw HTML that the element is in."""
    if not (attributes.classes or attributes.values):
        return False
    with writer.diagnostics.collecting():
        values = {key.removeprefix("data-"): value for key, value in attributes.values.items()}
        if not writer.page.in_notes:  # nor in a cell's output, whose classes are a library's
            _check_spelling(writer, attributes, values)
        conditions = {key: values[key] for key in _CONDITIONS if key in values}
        if conditions and not is_conditional(attributes):
            raise AuthorError(writer.here, f"`{min(conditions)}` needs .content-visible or .content-hidden")
        if "content-visible" in attributes.classes and not conditions and values.keys() - {"style"}:
            raise AuthorError(writer.here, f".content-visible takes {', '.join(_CONDITIONS)}")
        met = all(_is_met(writer, key, value) for key, value in conditions.items())
        unwanted = is_conditional(attributes) and met == ("content-hidden" in attributes.classes)
        if unwanted or _is_marked_hidden(attributes):
            return True
        return _is_undisplayed(attributes) and not _may_be_shown(writer, attributes, html, by_script=True)
    return True


def is_left_out(writer: Writer, attributes: Attributes) -> bool:
    """Hidden, or a note in a build that has none."""
    return is_hidden(writer, attributes) or (is_note(attributes) and not writer.build.notes)


def is_hidden_html(writer: Writer, attributes: Attributes, html: str) -> bool:
    """For an element of raw `html`, where a script may be waiting to show even what is marked hidden."""
    rest = attributes.copy()
    is_marked = rest.take_class("hidden") | (rest.values.pop("hidden", None) is not None)
    if is_hidden(writer, rest, html):
        return True
    return is_marked and not _may_be_shown(writer, rest, html, by_script=bool(rest.id))


def _may_be_shown(writer: Writer, attributes: Attributes, html: str, *, by_script: bool) -> bool:
    """Whether a style rule, or a script if that counts, could display what starts out unseen."""
    # As in the HTML of scikit-learn and xarray, which shows only where its styles apply.
    shown = r"\b[^{}]*\{[^{}]*display:(?!\s*none)[^;}]*!important"
    if any(_occurs(writer, rf"\.{re.escape(name)}{shown}", html) for name in attributes.classes):
        return True
    return by_script and _occurs(writer, r"(?i)<script|\son[a-z]+=[\"']", html)


def lookup(options: object, path: str) -> object:
    """`a.b` in nested options, or None."""
    for key in path.split("."):
        options = options.get(key) if isinstance(options, dict) else None
    return options


def _is_marked_hidden(attributes: Attributes) -> bool:
    values = attributes.values
    is_set = truth(values.get("hidden", False)) is not False
    return is_set or "hidden" in (
        *attributes.classes,
        values.get("visibility"),
        values.get("data-visibility"),
    )


def _is_undisplayed(attributes: Attributes) -> bool:
    return bool(re.search(r"(?i)display\s*:\s*none", attributes.values.get("style", "")))


def _check_spelling(writer: Writer, attributes: Attributes, values: dict[str, str]) -> None:
    for name in attributes.classes:
        is_suspect = name.lower() not in _NOTES and misspelt(name, _CLASSES)
        # A class with a style rule, such as .note, is the author's own.
        if is_suspect and not _occurs(writer, rf"\.{re.escape(name)}(?![\w-])[^{{}}]*\{{"):
            refuse_misspelling(name, _CLASSES, writer.here)
    for key in values:
        refuse_misspelling(key, _KEYS, writer.here)
    if (visibility := values.get("visibility", "visible")) not in ("visible", "uncounted", "hidden"):
        raise AuthorError(writer.here, f'visibility must be "hidden" or "uncounted", not "{visibility}"')


def _occurs(writer: Writer, pattern: str, html: str = "") -> bool:
    """In `html`, or in the deck, its stylesheets or the other text that it has read."""
    if re.search(pattern, html):
        return True
    paths = (path for path in writer.files.seen if path.suffix in _TEXT_SUFFIXES and path.is_file())
    return any(re.search(pattern, path.read_text("utf-8", "replace")) for path in paths)


def _is_met(writer: Writer, key: str, value: str) -> bool:
    word, _, subject = key.partition("-")
    holds = {"format": _is_our_format, "meta": _is_set, "profile": _is_active}[subject]
    return any(holds(writer, name) for name in names_in(value)) == (word == "when")


def _is_our_format(writer: Writer, name: str) -> bool:
    if name in _OUR_FORMATS or name.endswith("-revealjs"):
        return True
    refuse_misspelling(name, ("html", "revealjs"), writer.here)
    return False


def _is_active(writer: Writer, name: str) -> bool:
    return writer.project.is_active(name, writer.here)


def _is_set(writer: Writer, path: str) -> bool:
    found: object = writer.options
    for key in path.split("."):
        options = found if isinstance(found, dict) else {}
        switches = [
            name for name, each in options.items() if isinstance(each, dict) or truth(each) is not None
        ]
        if key not in options:
            refuse_misspelling(key, [name for name in switches if not in_series(name, key)], writer.here)
        found = options.get(key)
    if (value := truth(found or False)) is None:
        raise AuthorError(writer.here, f"`{path}` is a condition, so it must be true or false, not {found!r}")
    return value
