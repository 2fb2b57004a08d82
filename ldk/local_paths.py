"""Takes this machine's folders out of what cells and figures print."""

import os
import re
import sys
from collections.abc import Iterable
from html import escape
from pathlib import Path


def without_local_paths(text: str, deck_folder: str, others: Iterable[str] = ()) -> str:
    """Paths become relative to the deck, to the home folder, or to where libraries are kept."""
    libraries = [*filter(os.path.isabs, sys.path), sys.prefix, sys.base_prefix, *others]
    names = dict.fromkeys(libraries, "…") | {str(Path.home()): "~", deck_folder: "."}
    # One-word folders such as /tmp or /usr say nothing about the author, and may be meant.
    parents = [str(parent) for parent in Path(deck_folder).parents if len(parent.parts) > 2]
    names = {parent: os.path.relpath(parent, deck_folder) for parent in parents} | names
    spellings = {
        spelling: name
        for folder, name in names.items()
        if len(Path(folder).parts) > 1
        for written in (folder, repr(folder)[1:-1], Path(folder).as_posix())
        for spelling in (written, escape(written), escape(written, quote=False))
        if spelling in text
    }
    if not spellings:
        return text
    folders = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    pattern = rf"(?:file://|(?<![\w+/.-]))({folders})(?![\w+-])"
    return re.sub(pattern, lambda match: spellings[match[1]], text)
