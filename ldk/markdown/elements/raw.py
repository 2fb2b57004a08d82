"""Raw HTML, rewritten so that it is well formed, stays inside its slide, and needs no other file."""

import re
from collections.abc import Callable
from html import unescape

from markdown_it.token import Token

from ldk.diagnostics import LimitError
from ldk.markdown import limits
from ldk.markdown.attributes import Attributes
from ldk.markdown.elements.scripts import foreign_script
from ldk.markdown.html import conditions, private
from ldk.markdown.html.addresses import USES, embed, embed_in_css, link_attributes, preload
from ldk.markdown.html.text import escape
from ldk.markdown.html.writer import Writer
from ldk.markdown.model import Cell
from ldk.markdown.tags import ATTRIBUTE, BLOCK, VERBATIM, VOID, tag_pattern
from ldk.paths import FRAMED_SCRIPT

_EMBEDDED = {"img": "image", "image": "image", "iframe": "page", "script": "script", "link": "file"}
_CLOSED_BY_SIBLING = {
    "tr": "tr td th",
    **{name: siblings for siblings in ("li", "p", "td th", "dt dd") for name in siblings.split()},
}
_NAMESPACES = {"svg": "http://www.w3.org/2000/svg", "math": "http://www.w3.org/1998/Math/MathML"}
_MATHS = r"(?s)(\\\(.{1,5000}?\\\)|\\\[.{1,5000}?\\\]|\$\$.{1,5000}?\$\$)"
_EDITORS_OWN = ("inkscape:", "sodipodi:", "metadata")  # in pasted SVG
_PAUSE = "(pause)"


def is_flow(parts: list[Token]) -> bool:
    """Whether a paragraph is a piece of HTML, which a <p> would break up."""
    tags = [part.meta["name"] for part in parts if part.type == "tag"]
    return bool(tags) and (len(tags) == len(parts) or not BLOCK.isdisjoint(tags))


def flow(writer: Writer, text: str, tokens: list[Token]) -> None:
    _after_pause(writer, lambda: writer.inline(text, tokens))


def block(writer: Writer, token: Token) -> None:
    _after_pause(writer, lambda: write(writer, token.content))


def inline_tag(writer: Writer, token: Token) -> None:
    write(writer, token.content)


def for_format(writer: Writer, name: str, text: str, *, block: bool) -> None:
    """```{=html}. As in Pandoc, what is meant for another format is not for this one."""
    if name in ("html", "html5", "revealjs"):
        writer.line += block
        _after_pause(writer, lambda: write(writer, text)) if block else write(writer, text)
    elif name in ("tex", "latex") and re.match(
        r"\s*\\(begin\{(align|equation|gather|multline)|(re)?newcommand|def|Decl)", text
    ):
        writer.line += block
        writer.markdown(text, tight=not block)
    elif name != "comment":
        writer.warn(f"raw {name} is not supported, so it is shown as code")
        with writer.element("pre" if block else "span", Attributes("code"), block=block):
            writer.out.append(f"<code>{escape(text.rstrip())}</code>")


def _after_pause(writer: Writer, write_html: Callable[[], None]) -> None:
    """Wraps HTML that follows a pause, until all the tags that it opens are closed."""
    steps = writer.page.steps
    if steps.pause and steps.pause is not steps.paused_by:
        wrapper = f"{_PAUSE}{steps.pause.order}"
        if wrapper not in writer.tags.names:
            step = writer.step_attribute(steps.use(steps.pause))
            writer.out.append(f'<div class="fragment" data-step="{step}">')
            writer.tags.open(wrapper, lambda written: writer.out.append("</div>"))
    write_html()
    while writer.tags.own and writer.tags.own[-1].startswith(_PAUSE):
        writer.tags.close_last()


def write(writer: Writer, html: str) -> None:
    position, first = 0, writer.line
    while (start := html.find("<", position)) >= 0:
        _text(writer, html[position:start])
        if html.startswith(("<!", "<?"), start):
            closer = "-->" if html.startswith("<!--", start) else ">"
            end = len(html) if (found := html.find(closer, start + 2)) < 0 else found + len(closer)
        elif tag := tag_pattern().match(html, start):
            end = _tag(writer, tag)
        else:
            writer.out.append("&lt;")
            end = start + 1
        writer.line += html.count("\n", position, end)
        position = end
    _text(writer, html[position:])
    writer.line = first


def _text(writer: Writer, text: str) -> None:
    """Text between tags, in which a page that loaded MathJax would have found formulas."""
    is_verbatim = any(name in VERBATIM or name == "code" for name in writer.tags.names)
    parts = [_unescape(text)] if is_verbatim else re.split(_MATHS, _unescape(text))
    parts[1::2] = map(writer.inline_html, parts[1::2])
    parts[::2] = map(escape, parts[::2])
    writer.out += parts


def _unescape(text: str) -> str:
    # Without its semicolon, the &copy of an address's query is no entity.
    return re.sub(r"&#?\w{1,32};", lambda entity: unescape(entity[0]), text) if "&" in text else text


def _tag(writer: Writer, tag: re.Match[str]) -> int:
    """Writes a tag, and returns where it ends: for a script or a style, after its content."""
    name = tag["name"] if tag["name"][0].islower() else tag["name"].lower()
    if not name.startswith(_EDITORS_OWN):
        name = name.replace(":", "-")  # such as Word's <o:p>, whose prefix means nothing here
    if tag["closing"] and name != "br":
        _close(writer, name)
        return tag.end()
    while writer.tags.own and writer.tags.own[-1] in _CLOSED_BY_SIBLING.get(name, "").split():
        writer.tags.close_last()
    if len(writer.tags.names) > 4 * limits.NESTING:
        raise LimitError(writer.here, f"HTML is nested past the limit of {4 * limits.NESTING} levels")
    values = {key: _unescape(a or b or c) for key, a, b, c in re.findall(ATTRIBUTE, tag["attributes"])}
    if name == "script" and re.search(r"(?i)mathjax|katex|polyfill", values.get("src", "")):
        return _script_end(tag, name).end()
    attributes = Attributes(*values.pop("class", "").split())
    if (
        _is_hidden(writer, tag, attributes.classes, values)
        or conditions.is_note(attributes)
        or name.startswith(_EDITORS_OWN)
    ):
        if name not in VOID and not tag[0].endswith("/>"):
            _open_private(writer, name, is_note=conditions.is_note(attributes))
        return tag.end()
    values = {
        key: value for key, value in values.items() if not key.startswith((*_EDITORS_OWN, "data-notes"))
    }
    opening = f"<{name}{_attribute_text(writer, name, values, attributes)}"
    if name in VOID or tag[0].endswith("/>"):
        writer.out.append(f"{opening}/>" if name in VOID else f"{opening}></{name}>")
    elif name in ("script", "style"):
        closer = _script_end(tag, name)
        content = tag.string[tag.end() : closer.start()]
        if name == "style":
            content = embed_in_css(writer, content)
        if name == "style" or not foreign_script(writer, content):
            writer.out.append(f"{opening}>{writer.build.scrub(content)}</{name}>")
        return closer.end()
    else:
        writer.out.append(f"{opening}>")
        _keep_open(writer, name, attributes)
    return tag.end()


def _is_hidden(writer: Writer, tag: re.Match[str], classes: list[str], values: dict[str, str]) -> bool:
    """In SVG, what is not displayed may be drawn by reference, and `visibility` is a style."""
    if tag["name"] == "svg" or "svg" in writer.tags.names:
        return "hidden" in classes and "id" not in values
    attributes = Attributes(*classes, id=values.get("id", ""))
    attributes.values = {key.lower(): value for key, value in values.items()}
    return conditions.is_hidden_html(writer, attributes, tag.string)


def _script_end(tag: re.Match[str], name: str) -> re.Match[str]:
    return re.compile(rf"(?i)</{name}\s*>|\Z").search(tag.string, tag.end()) or tag


def _keep_open(writer: Writer, name: str, attributes: Attributes) -> None:
    outside, classes = writer.scope.incremental, attributes.classes
    inside = "incremental" in classes or (outside and "nonincremental" not in classes)
    writer.scope = writer.scope._replace(incremental=inside)

    def close(written: bool) -> None:
        writer.out.append(f"</{name}>")
        writer.scope = writer.scope._replace(incremental=outside)

    writer.tags.open(name, close)


def _attribute_text(writer: Writer, name: str, values: dict[str, str], attributes: Attributes) -> str:
    if "data-src" in values:
        values["src"] = values.pop("data-src")
    values = {key: writer.build.scrub(value) for key, value in values.items()}
    for key, value in values.items():
        loads = key.lower() in ("src", "poster") or (key, name) == ("data", "object")
        if value and (loads or (key.endswith("href") and name in ("link", "image"))):
            what = "image" if key == "poster" else _EMBEDDED.get(name, "file")
            values[key] = embed(writer, value, what, USES.get(name, "") if key == "src" else "")
        elif key == "style":
            values[key] = embed_in_css(writer, value)
        elif key.lower() == "srcdoc":
            values[key] = value + FRAMED_SCRIPT.read_text(encoding="utf-8")
    if name == "a" and "href" in values:
        values = link_attributes(writer, values.pop("href")) | values
    preload(name, values)
    if name in _NAMESPACES:
        values.setdefault("xmlns", _NAMESPACES[name])
    if "id" in values:
        writer.labels.slides.setdefault(values["id"], writer.page.slide.id)
    writer.page.images += name in ("img", "video", "iframe", "svg")
    attributes.values["fragment-index"] = values.pop("data-fragment-index", "")
    writer.fragment_step(attributes)
    if writer.scope.with_lines:
        writer.mark_line(attributes)
        attributes.values["data-raw"] = ""
    valid = ((key, value) for key, value in values.items() if re.fullmatch(r"[a-zA-Z_][\w:.-]*", key))
    return writer.attribute_text(attributes) + "".join(f' {key}="{escape(value)}"' for key, value in valid)


def _close(writer: Writer, name: str) -> None:
    if name in writer.tags.own:
        while writer.tags.own[-1] != name:
            writer.tags.close_last()
        writer.tags.close_last(written=True)
    elif name in ("script", "style"):
        writer.out.append(f"&lt;/{name}&gt;")
    elif name not in VOID:
        writer.warn(f"this </{name}> closes nothing here and is ignored")


def _open_private(writer: Writer, name: str, *, is_note: bool) -> None:
    """All up to the closing tag stays off the slide. For `<aside class="notes">`, it goes to the notes."""
    page, out, start, requests = writer.page, writer.out, writer.here, len(writer.requests)
    citations = len(writer.citations)
    writer.page, writer.out = private.notes_page(page), []

    def close(written: bool) -> None:
        if not written:
            message = f"this private <{name}> is not closed in the block that opens it; add </{name}>"
            writer.diagnostics.error(start, message)
        if is_note and writer.build.notes:
            private.keep_notes(page, writer.page, "".join(writer.out))
        else:
            cells = [each for each in writer.requests[requests:] if isinstance(each, Cell)]
            for cell in cells:
                cell.shown = False
            writer.requests[requests:], writer.citations[citations:] = cells, []
        writer.page, writer.out = page, out

    writer.tags.open(name, close)
