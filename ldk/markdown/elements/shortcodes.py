"""`{{< name arguments key=value >}}`."""

import re
from collections.abc import Callable

from markdown_it.token import Token

from ldk.diagnostics import AuthorError
from ldk.markdown.attributes import Attributes
from ldk.markdown.elements import images
from ldk.markdown.elements.chart_steps import with_chart_steps
from ldk.markdown.elements.live_values import live_value
from ldk.markdown.html.conditions import is_hidden, lookup
from ldk.markdown.html.text import escape
from ldk.markdown.html.titles import option_html
from ldk.markdown.html.writer import Writer
from ldk.markdown.model import PlaceControls, PlaceFigure, SetControls
from ldk.markdown.options.project import load_file

_ARGUMENT = r"""(?:([^\W\d][\w-]*+)\s*=\s*)?(?:"([^"]*)"|'([^']*)'|(\S+))"""
Values = dict[str, str]


def _name(token: Token) -> str:
    return "".join(token.content.split(None, 1)[:1])


def is_placed(token: Token) -> bool:
    return _name(token) in ("figure", "controls")


def is_block(token: Token) -> bool:
    return is_placed(token) or _name(token) in ("set", "video", "pagebreak")


def shortcode(writer: Writer, token: Token) -> None:
    name = _name(token)
    arguments = [
        (match[1], match[2] or match[3] or match[4] or "") for match in re.finditer(_ARGUMENT, token.content)
    ]
    subject = " ".join(value for key, value in arguments[1:] if not key)
    values = {key: value for key, value in arguments if key}
    if name == "pagebreak":
        return
    if name == "include":
        raise AuthorError(writer.here, "an include must be alone on its line")
    if name == "value":
        writer.out.append(live_value(writer, subject, token.meta.get("setting") or "prose"))
    elif name not in _SHORTCODES:
        writer.warn(f"the shortcode `{name}` is not supported, so it is shown as written", once=True)
        writer.out.append(escape(f"{{{{< {token.content} >}}}}"))
    elif not subject and not (name == "kbd" and values):
        raise AuthorError(writer.here, f"this shortcode needs a name or a file: {{{{< {name} NAME >}}}}")
    else:
        _SHORTCODES[name](writer, subject, values, token.block)


def _figure(writer: Writer, target: str, values: Values, block: bool) -> None:
    if not writer.page.in_notes:
        writer.page.images += 1
        with writer.element("div", Attributes("cell-output")):
            writer.out.append(with_chart_steps(writer, writer.ask(PlaceFigure(writer.here, target, values))))


def _controls(writer: Writer, name: str, values: Values, block: bool) -> None:
    if not writer.page.in_notes:
        with writer.element("div", Attributes("placed-controls")):
            writer.out.append(writer.ask(PlaceControls(writer.here, name)))


def _set(writer: Writer, name: str, values: Values, block: bool) -> None:
    """A step of its own, unless it is part of something that appears."""
    if not values:
        raise AuthorError(writer.here, f"say which controls to set: {{{{< set {name} n=50 >}}}}")
    if not writer.page.in_notes:
        steps = writer.page.steps
        step = steps.fragment or (not block and steps.take_pause()) or steps.add()
        answer = writer.ask(SetControls(writer.here, name, values), escaped=True)
        writer.out.append(
            f'<span hidden="" data-step="{writer.step_attribute(step)}" data-set="{answer}"></span>'
        )


def _video(writer: Writer, address: str, values: Values, block: bool) -> None:
    attributes = Attributes()
    attributes.values = values
    if not is_hidden(writer, attributes):
        images.video(writer, address, attributes, block)


def _keys(writer: Writer, keys: str, values: Values, block: bool) -> None:
    variants = [f"<kbd>{escape(each)}</kbd> ({escape(system)})" for system, each in values.items()]
    writer.out.append(f"<kbd>{escape(keys)}</kbd>" if keys else ", ".join(variants))


def _metadata(writer: Writer, key: str, values: Values, block: bool) -> None:
    _write_value(writer, key, lookup(writer.options, key), "the front matter")


def _variable(writer: Writer, key: str, values: Values, block: bool) -> None:
    if "variables" not in writer.env:
        path = writer.files.find("/_variables.yml")
        writer.env["variables"] = path and load_file(path)
    _write_value(writer, key, lookup(writer.env["variables"], key), "_variables.yml")


def _write_value(writer: Writer, key: str, value: object, source: str) -> None:
    if value is None or isinstance(value, dict):
        writer.warn(f"{source} has no text called `{key}`")
        value = f"?{key}"
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    if "{{<" in text:
        writer.out.append(escape(text))
    else:
        writer.out.append(option_html(writer, text, writer.here))


_SHORTCODES: dict[str, Callable[[Writer, str, Values, bool], None]] = {
    "figure": _figure,
    "controls": _controls,
    "set": _set,
    "video": _video,
    "kbd": _keys,
    "meta": _metadata,
    "var": _variable,
}
