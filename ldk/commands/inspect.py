"""`ldk inspect`: what each figure of a deck costs, and what data it ships."""

from pathlib import Path

from ldk.diagnostics import shown
from ldk.live.compiled import Cause, Compiled, TableInfo
from ldk.site.page import Page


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
    for cause in figure["causes"]:
        lines += [f"      because of {_place(cause)}: {cause['reason']}", f"        {cause['source']}"]
    data = [f"{item['name']} ({'as drawn' if item['drawn'] else 'whole'})" for item in figure["data"]]
    lines.append(f"    outside data in the page: {', '.join(data) or 'none'}")
    if not figure["tables"]:
        return [*lines, "    no tables"]
    rows = [("table", "keys", "rows", "bytes"), *_table_rows(figure["tables"])]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return lines + ["    {0:<{4}}  {1:<{5}}  {2:>{6}}  {3:>{7}}".format(*row, *widths) for row in rows]


def _place(cause: "Cause") -> str:
    """An edit to the prose moves a line, and leaves its figure in the cache."""
    path = Path(cause["file"])
    lines = enumerate(path.read_text("utf-8", "replace").split("\n") if path.is_file() else [], 1)
    same = [number for number, text in lines if text.strip() == cause["source"]]
    line = min(same, key=lambda number: abs(number - cause["line"]), default=cause["line"])
    return f"{shown(path)}:{line}"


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
