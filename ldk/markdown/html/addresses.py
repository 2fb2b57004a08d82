"""Addresses: local files are embedded, remote ones are warned about, and links to decks are rewritten."""

import re
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from ldk.markdown import limits
from ldk.markdown.html.writer import Writer
from ldk.markdown.model import Media, Use
from ldk.markdown.notebook import is_meant_as_deck, is_notebook

_REMOTE = r"(?i)[a-z][a-z0-9+.-]+://|//"
USES: dict[str, Use] = {"img": "picture", "video": "clip", "audio": "clip", "source": "clip"}  # by tag
_ON_THIS_MACHINE = r"(?i)file:|[a-z]:[/\\]|~/|/(home|Users)/"


def is_remote(address: str) -> bool:
    return bool(re.match(_REMOTE, address)) and not address.startswith("file://")


def _file_name(address: str) -> str:
    """In file:///C:/a.png, the third slash is no part of the path."""
    return re.sub(r"^file://(/(?=[a-zA-Z]:))?", "", address)


def embed(writer: Writer, address: str, what: str, use: Use = "") -> str:
    """The address to write for an image or the like. A file that is missing is an error."""
    if address.startswith("attachment:"):
        attached, name = writer.files.attachments.get(writer.here.file, {}), address.partition(":")[2]
        if not (address := attached.get(name) or attached.get(unquote(name), "")):
            writer.error(f"this cell has no attachment {name}; paste the image into it again")
            return ""
    if address.startswith(("data:", "#", "about:")):
        return writer.build.scrub(address)
    if is_remote(address):
        writer.warn(f"the {what} {address} is remote and will not show offline; save a copy beside the deck")
        return address
    name, here = _file_name(address), writer.here
    bare = unquote(re.split(r"[?#]", name)[0])
    folders = (None, Path(here.file).parent)
    spellings = [name, bare] if PureWindowsPath(bare).suffix else [name, f"{bare}.png", f"{bare}.svg"]
    found = (writer.files.find(spelling, folder) for folder in folders for spelling in spellings)
    if path := next(filter(None, found), None):
        return writer.ask(Media(here, path, use))
    writer.error(f"cannot find the {what} {address}; paths start from the deck's folder")
    return ""


def preload(tag: str, values: dict[str, str]) -> None:
    """Otherwise a video has no picture until its slide is shown, and prints black."""
    if tag == "video" and not is_remote(values.get("src", "")):
        values.setdefault("preload", "auto")


def embed_in_css(writer: Writer, css: str) -> str:
    if "url(" not in css and "/*" not in css:
        return css
    from ldk.markdown.css import rewrite

    def url(address: str, line: int) -> str | None:
        is_file = address and not address.startswith("data:") and "'" not in address
        return f"url('{embed(writer, address, 'file')}')" if is_file else None

    return rewrite(writer.build.scrub(css), url)


def link_attributes(writer: Writer, address: str) -> dict[str, str]:
    """`#id` opens the slide that holds that id, and `../2/intro.qmd` the page built from it."""
    if address.startswith("#"):
        name = unquote(address.lstrip("#/"))
        return {"href": writer.holes.escaped(lambda: f"#/{writer.labels.slides.get(name, name)}")}
    if is_remote(address):
        return {"href": address, "target": "_blank"}
    deck = re.match(r"([^:#?]*)\.(?:q?md|ipynb)(?:$|#/?(.*))", address)
    if deck and _is_handout(writer, f"{deck[1]}.ipynb", address):
        deck = None
    target = f"{deck[1]}.html{f'#/{deck[2]}' if deck[2] else ''}" if deck else address
    # `ldk check` reports on a link as it was written.
    return {"href": target} if writer.scope.with_lines else _local_link(writer, writer.build.scrub(target))


def _is_handout(writer: Writer, name: str, address: str) -> bool:
    """A notebook that is no deck is a download. Notebooks link to each other freely, so not from one."""
    path = address == name and not is_notebook(writer.files.deck) and writer.files.find(unquote(name))
    return bool(path and not is_meant_as_deck(path))


def _local_link(writer: Writer, address: str) -> dict[str, str]:
    """Only pages are published, so any other file travels in the link itself."""
    name = unquote(re.split(r"[?#]", _file_name(address))[0])
    path = None if name.endswith((".html", ".htm")) else writer.files.find(name)
    if path and path.stat().st_size <= limits.LINKED_BYTES:
        return {"href": writer.ask(Media(writer.here, path, "download")), "download": path.name}
    if path:
        limit = f"{limits.LINKED_BYTES // 10**6} MB"
        writer.warn(f"{path.name} is over {limit}, so it is not put in the page; publish it yourself")
    if re.match(_ON_THIS_MACHINE, unquote(address)) or Path(name).is_relative_to(writer.files.project):
        writer.warn(f"the link {address} would work only on this machine; give a path from the deck's folder")
        return {"href": re.split(r"[/\\]|%5C", address)[-1]}
    return {"href": writer.build.relink(address)}
