"""Images and video, in a line or as figures."""

import re
from collections.abc import Callable

from markdown_it.token import Token

from ldk.markdown.attributes import Attributes, css_length
from ldk.markdown.elements.floats import labelled, number_float
from ldk.markdown.html.addresses import USES, embed, is_remote, preload
from ldk.markdown.html.conditions import is_hidden
from ldk.markdown.html.text import escape
from ldk.markdown.html.writer import Writer

_PLAYED = {
    **dict.fromkeys(("mp4", "webm", "ogv", "mov", "m4v"), "video"),
    **dict.fromkeys(("mp3", "wav", "ogg", "oga", "m4a", "flac"), "audio"),
}
_UNSHOWN = ("pdf", "eps", "ps", "tif", "tiff", "emf", "wmf")
_SIDES = ("top", "right", "bottom", "left")


def is_in_flow(token: Token) -> bool:
    """Several such images in one paragraph sit side by side."""
    return token.type == "image" and "absolute" not in token.meta.get("attributes", Attributes()).classes


def place(attributes: Attributes) -> None:
    """Turns `width=40%`, and an absolute element's `top=20`, into style."""
    keys = ("width", "height", *(_SIDES if "absolute" in attributes.classes else ()))
    sizes = [f"{key}:{css_length(value)}" for key in keys if (value := attributes.take(key))]
    if sizes:
        attributes.add_style(";".join(sizes))


def image(writer: Writer, token: Token) -> None:
    attributes: Attributes = token.meta.get("attributes") or Attributes()
    if is_hidden(writer, attributes):
        return
    address = str(token.attrs["src"])
    suffix = _suffix(address)
    if title := token.attrs.get("title"):
        attributes.values["title"] = str(title)
    caption = writer.inline_html(attributes.take("fig-cap") or token.content)
    if suffix in _UNSHOWN:
        writer.warn(f"a browser cannot show a .{suffix} image; convert {address} to SVG or PNG")
        with writer.element("p" if token.block else "span", block=token.block):
            name = re.split(r"[/\\]", address)[-1]
            writer.out.append(f"{caption} <code>{escape(name)}</code>")
        return
    tag = _PLAYED.get(suffix, "img")
    described = attributes.take("fig-alt") or attributes.take("alt") or writer.holes.escaped_text(caption)
    if tag == "img" and (address in writer.plots or (writer.scope.in_cell and token.block)):
        return _plot(writer, address, attributes, described, caption)
    if tag == "img" or described:
        attributes.values["alt" if tag == "img" else "aria-label"] = described
    _media(
        writer,
        tag,
        embed(writer, address, "image" if tag == "img" else tag, USES[tag]),
        attributes,
        caption,
        token.block,
    )


def described_svg(svg: str, description: str) -> str:
    return svg.replace("<svg ", f'<svg aria-label="{escape(description)}" ', 1) if description else svg


def _plot(writer: Writer, address: str, attributes: Attributes, described: str, caption: str) -> None:
    """A picture that a cell made takes the room that is left, as a chart does."""
    if svg := writer.plots.get(address):
        picture = described_svg(writer.build.scrub(svg), described)
    else:
        picture = f'<img src="{embed(writer, address, "image", "picture")}" alt="{escape(described)}"/>'
    box, side = Attributes("figure", "static"), _take_side(writer, attributes)
    if (width := attributes.take("width")).endswith("%"):
        margins = "0 auto" if side == "left" else "auto 0" if side == "right" else "auto"
        box.add_style(f"width:{width};margin-inline:{margins}")

    def write() -> None:
        with writer.element("div", Attributes("cell-output")), writer.element("div", box):
            writer.out.append(f'<div class="figure-chart">{picture}</div>')

    writer.page.images += 1
    if caption or attributes.id:
        figure(writer, Attributes(id=attributes.id, **{"fig-align": side}), write, lambda: caption)
    else:
        write()


def video(writer: Writer, address: str, attributes: Attributes, block: bool) -> None:
    """`{{< video >}}`. A page on a video site cannot be embedded, so it becomes a link."""
    if is_remote(address) and _suffix(address) not in _PLAYED:
        writer.warn(f"the video {address} is remote and will not show offline, so it is shown as a link")
        with writer.element("p" if block else "span", block=block):
            title = attributes.take("title") or address
            writer.out.append(f'<a href="{escape(address)}" target="_blank">{escape(title)}</a>')
        return
    start = attributes.take("start")
    source = embed(writer, address, "video", "clip") + (f"#t={start}" if start else "")
    if poster := attributes.take("poster"):
        attributes.values["poster"] = embed(writer, poster, "image")
    _media(writer, "video", source, attributes, "", block)


def _suffix(address: str) -> str:
    return re.split(r"[?#]", address)[0].rpartition(".")[2].lower()


def _media(writer: Writer, tag: str, source: str, attributes: Attributes, caption: str, block: bool) -> None:
    writer.page.images += 1
    place(attributes)
    attributes.values["src"] = source
    if tag != "img":
        attributes.values["controls"] = ""
        preload(tag, attributes.values)
        for key, name in (("autoplay", "data-autoplay"), ("loop", "loop"), ("muted", "muted")):
            if attributes.take(key, "false") != "false":
                attributes.values[name] = ""

    def write(own: Attributes, *, block: bool = False) -> None:
        with writer.element(tag, own, block=block):
            pass

    if not block or "absolute" in attributes.classes:
        attributes.take("fig-align")
        return write(attributes, block=block)
    # The figure takes over what concerns its place and its step.
    attributes.classes = ["r-stretch" if name == "stretch" else name for name in attributes.classes]
    moved = [name for name in attributes.classes if name == "r-stretch" or "fragment" in attributes.classes]
    outer = Attributes(*moved, id=attributes.id)
    outer.values = {key: value for key in ("fig-align", "fragment-index") if (value := attributes.take(key))}
    attributes.classes, attributes.id = [name for name in attributes.classes if name not in moved], ""
    if (
        tag == "img"
        and "style" not in attributes.values
        and "r-stretch" not in moved
        and _may_stretch(writer, attributes)
    ):
        page = writer.page
        outer.classes.append(writer.holes.add(lambda: "r-stretch" if page.images == 1 else ""))
    figure(writer, outer, lambda: write(attributes), lambda: caption)


def _take_side(writer: Writer, attributes: Attributes) -> str:
    return attributes.take("fig-align") or str(writer.options.get("fig-align", ""))


def _may_stretch(writer: Writer, attributes: Attributes) -> bool:
    classes = {*writer.page.slide.classes, *attributes.classes}
    wanted = writer.options.get("auto-stretch", True) and classes.isdisjoint(("nostretch", "scrollable"))
    return bool(wanted) and not (writer.page.depth or writer.tags.names or writer.page.in_notes)


def figure(
    writer: Writer, attributes: Attributes, write: Callable[[], object], caption: Callable[[], str]
) -> None:
    """A figure, a table or a listing with its caption, numbered if its id asks for that."""
    if (side := _take_side(writer, attributes)) in ("left", "right"):
        attributes.classes.append(f"align-{side}")
    label = number_float(writer, attributes.id)
    outer = (
        (label.partition("\xa0")[2], list[str]())
        if label and not writer.scope.figure
        else writer.scope.figure
    )
    with writer.element("figure", attributes):
        with writer.within(figure=outer):
            write()
        if text := labelled(label, caption()):
            writer.out.append(f"<figcaption>{text}</figcaption>")
