"""`ldk inspect`: what each figure of a deck costs, and what data it ships."""

from ldk.diagnostics import Location, shown
from ldk.live.compiled import Cause, Compiled, TableInfo
from ldk.markdown.notebook import is_notebook, read_cells
from ldk.site.page import Page


def describe(page: Page) -> str:
    lines = [line for figure in page.figures for line in _figure(figure)] or ["  no figures"]
    return "\n".join([str(shown(page.path)), *lines])


def _figure(figure: "Compiled") -> list[str]:
    name, time = figure["name"], f"compiled in {figure['seconds']:.2f} s"
    if not figure["document"]:
        return [f"  {name}: static, 1 state, {time}"]
    lines = [f"  {name}: {figure['states']:,} states, {len(figure['document'].encode()):,} bytes, {time}"]
    lines += [f"    matplotlib: {_route(figure, unread)}" for unread in figure["plots"]]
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


def _route(figure: "Compiled", unread: str) -> str:
    if unread:
        where = " where" if "" in figure["plots"] else ", because"
        return f"as it draws each state{where} the plot has {unread}"
    route = "traced" if figure["traced"] else "swept"
    return f"{route}, and redrawn from its artists"


def _place(cause: "Cause") -> str:
    """An edit to the prose moves a line, and leaves its figure in the cache."""
    then = Location(cause["file"], cause["line"])
    if is_notebook(then.path):
        texts = {cell.start.file: cell.text for cell in read_cells(then.path) if cell.kind == "code"}
    else:
        texts = {then.file: then.path.read_text("utf-8", "replace")} if then.path.is_file() else {}
    same = [
        Location(file, number)
        for file, text in texts.items()
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() == cause["source"]
    ]
    return str(min(same, key=lambda now: (now.file != then.file, abs(now.line - then.line)), default=then))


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
