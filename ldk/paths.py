"""Where the files that ship with ldk are, and where a file that an author names may be."""

from pathlib import Path
from unicodedata import normalize

PACKAGE = Path(__file__).parent
ASSETS = PACKAGE / "_assets"
# A wheel holds the templates inside the package; a checkout holds them beside it.
TEMPLATES = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"
# Once it has been clicked, an <iframe> gets all the keys, so its page must pass on the clicker's.
FRAMED_SCRIPT = TEMPLATES / "framed.html"


def spellings(folder: Path, name: str) -> list[Path]:
    """A disk may hold a name's accents composed or not."""
    return [folder / normalize(form, name) for form in ("NFC", "NFD")]
