"""Where a code fence opens and closes, for every pass that must not look inside one."""

import re
from typing import NamedTuple

# What may stand before a block on its first line: indentation, quotation marks and list markers.
CONTAINER_PREFIX = r"(?:[ \t>]|(?:[-+*:]|\(?\w{1,9}[.)])[ \t])*+"
_OPENER = re.compile(rf"({CONTAINER_PREFIX})(?:(`{{3,}}+)(?!.*`)|(~{{3,}}+)(?!.*~))(.*)")


class Fence(NamedTuple):
    marker: str
    indent: int
    info: str

    def closed_by(self, line: str) -> bool:
        if self.marker not in line:
            return False
        bare = line.lstrip(" \t>")
        indent = len(line[: -len(bare)].expandtabs(4))
        return indent < self.indent + 4 and not bare.rstrip().strip(self.marker[0])


def opening_fence(line: str) -> Fence | None:
    if ("```" in line or "~~~" in line) and (match := _OPENER.match(line)):
        return Fence(match[2] or match[3], len(match[1].expandtabs(4)), match[4].strip())
    return None
