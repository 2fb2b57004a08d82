"""`ldk new`: a small course to start from."""

import errno
from pathlib import Path

from ldk.execute.inputs import files_under
from ldk.paths import TEMPLATES

STARTER = TEMPLATES / "starter"


def create_course(folder: Path) -> None:
    """The folder may exist, as a new repository does. Its own README and the like are kept."""
    sources = [Path(file) for file in files_under(str(STARTER))]
    # Packaging tools would obey a .gitignore among the templates, so it goes by another name there.
    targets = [folder / str(file.relative_to(STARTER)).replace("gitignore", ".gitignore") for file in sources]
    for target in targets:
        if target.exists() and target.parent != folder:
            raise FileExistsError(errno.EEXIST, "it exists already; name a new folder", str(target))
    for source, target in zip(sources, targets, strict=True):
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(source.read_bytes())
