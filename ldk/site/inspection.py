"""`ldk inspect`: what each figure of a deck costs."""

from typing import TYPE_CHECKING

from ldk.site.messages import shown
from ldk.site.page import Page

if TYPE_CHECKING:
    from ldk.live.api import Compiled


def describe(page: Page) -> str:
    lines = [line for figure in page.figures for line in _figure(figure)] or ["  no figures"]
    return "\n".join([str(shown(page.path)), *lines])


def _figure(figure: "Compiled") -> list[str]:
    name, time = figure["name"], f"compiled in {figure['seconds']:.2f} s"
    if not figure["document"]:
        return [f"  {name}: static, 1 state, {time}"]
    lines = [f"  {name}: {figure['states']:,} states, {len(figure['document'].encode()):,} bytes, {time}"]
    if figure["swept"]:
        lines.append(f"    swept: {', '.join(figure['swept'])}")
    if not figure["tables"]:
        return [*lines, "    no tables"]
    rows = [("table", "keys", "rows", "bytes")] + [
        (table["name"], ", ".join(table["keys"]) or "none", f"{table['rows']:,}", f"{table['bytes']:,}")
        for table in sorted(figure["tables"], key=lambda table: -table["bytes"])
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return lines + ["    {0:<{4}}  {1:<{5}}  {2:>{6}}  {3:>{7}}".format(*row, *widths) for row in rows]
