"""Addresses: local files are embedded, remote ones are warned about, and links to decks are rewritten."""

import re
from urllib.parse import unquote

from ldk.markdown.html.writer import Writer
from ldk.markdown.model import Media

_REMOTE = r"(?i)[a-z][a-z0-9+.-]+://|//"


def is_remote(address: str) -> bool:
    return bool(re.match(_REMOTE, address)) and not address.startswith("file://")


def embed(writer: Writer, address: str, what: str) -> str:
    """The address to write for an image or the like. A file that is missing is an error."""
    if address.startswith(("data:", "#", "about:")):
        return address
    if is_remote(address):
        writer.warn(f"the {what} {address} is remote and will not show offline; save a copy beside the deck")
        return address
    name, here = address.removeprefix("file://"), writer.here
    bare = unquote(re.split(r"[?#]", name)[0])
    folders = (None, writer.files.folder / here.file.rpartition("/")[0])
    spellings = [name, bare] if "." in bare.rpartition("/")[2] else [name, f"{bare}.png", f"{bare}.svg"]
    found = (writer.files.find(spelling, folder) for folder in folders for spelling in spellings)
    if path := next(filter(None, found), None):
        return writer.ask(Media(here, path))
    writer.error(f"cannot find the {what} {address}; paths start from the deck's folder")
    return ""


def embed_in_css(writer: Writer, css: str) -> str:
    if "url(" not in css:
        return css
    return re.sub(
        r"""url\(\s*(?:"([^"]*)"|'([^']*)'|([^\s()]+))\s*\)""",
        lambda match: (
            f"url('{embed(writer, match[1] or match[2] or match[3] or '#', 'file')}')"
            if "'" not in (match[1] or "")
            else match[0]
        ),
        css,
    )


def link_target(writer: Writer, address: str) -> str:
    """`#id` opens the slide that holds that id, and `../2/intro.qmd` the page built from it."""
    if address.startswith("#"):
        name = unquote(address.lstrip("#/"))
        return writer.holes.escaped(lambda: f"#/{writer.labels.slides.get(name, name)}")
    if is_remote(address):
        return address
    deck = re.match(r"([^:#?]*)\.q?md(?:$|#/?(.*))", address)
    return f"{deck[1]}.html{f'#/{deck[2]}' if deck[2] else ''}" if deck else address
