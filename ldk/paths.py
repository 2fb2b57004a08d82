"""Where the files that ship with ldk are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
ASSETS = PACKAGE / "_assets"
# A wheel holds the templates inside the package; a checkout holds them beside it.
TEMPLATES = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"
# Once it has been clicked, an <iframe> gets all the keys, so its page must pass on the clicker's.
FRAMED_SCRIPT = TEMPLATES / "framed.html"
