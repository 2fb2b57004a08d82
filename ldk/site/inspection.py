"""`ldk inspect`: what each figure of a deck costs."""

from typing import TYPE_CHECKING

from ldk.site.messages import shown
from ldk.site.page import Page

if TYPE_CHECKING:
    from ldk.live.api import Compiled, TableInfo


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
    rows = [("table", "keys", "rows", "bytes"), *_table_rows(figure["tables"])]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return lines + ["    {0:<{4}}  {1:<{5}}  {2:>{6}}  {3:>{7}}".format(*row, *widths) for row in rows]


def _table_rows(tables: "list[TableInfo]") -> list[tuple[str, str, str, str]]:
    """Largest first. Tables of one name and keys, as a loop of marks makes, are added up on one row."""
    groups: dict[tuple[str, str], list[TableInfo]] = {}
    for table in tables:
        groups.setdefault((table["name"], ", ".join(table["keys"]) or "none"), []).append(table)
    sizes = {key: sum(table["bytes"] for table in group) for key, group in groups.items()}
    rows = []
    for name, keys in sorted(groups, key=lambda key: -sizes[key]):
        group = groups[name, keys]
        label = name if len(group) == 1 else f"{name} ({len(group)} tables)"
        rows.append((label, keys, f"{sum(table['rows'] for table in group):,}", f"{sizes[name, keys]:,}"))
    return rows
