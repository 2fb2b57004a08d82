"""Tells which outside data a figure's graphs would put in the page without drawing it."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from ldk.live.compile.cases import Cases
from ldk.live.compile.outside import LEAST_ITEMS, Source, altering, is_grid, sources_of
from ldk.live.compile.sweep import Sweep
from ldk.live.compiled import Shipped
from ldk.live.graph.nodes import Node, Row, controls_of, items_of, key_of, number, ordered, positions, size_of
from ldk.live.trace.session import NeedsValue

_DRAWING = ("element", "path")
# No item can be read back from the results of these.
_SUMMARISING = frozenset({"sum", "dot", "search", "order", "lt", "le", "eq", "width"})
# So many single numbers, each from the same data, are its items in a loop and not its mean and spread.
_LOOPED_ITEMS = 8
_ARITHMETIC = frozenset({"add", "sub", "mul", "div", "lt", "le", "eq", "min", "max"})
_ROUND_NUMBERS = frozenset(map(number, [0, *(10.0**power for power in range(-12, 13))]))
_FEW_VALUES = 12
# Of fewer items, a mark could follow their ups and downs by chance.
_LEAST_JITTERED = 20


class Undrawn(NeedsValue):
    """Sweeping these controls tables a summary in place of the data `name`."""

    name: str


@dataclass
class _Flow:
    """Where the constants that stem from one source go."""

    drawn: set[Row] = field(default_factory=set)
    views: dict[Hashable, list[Row]] = field(default_factory=lambda: defaultdict(list))
    """Those behind each coordinate or style of a mark, and of all marks of its kind together."""


def _constants(nodes: Sequence[Node]) -> set[Row]:
    """Without those that only give a shape, which may change with the data's."""
    return {
        arg
        for node in nodes
        for place, arg in enumerate(node.args)
        if not isinstance(arg, Node) and not (node.op == "gather" and place and is_grid(items_of(arg)))
    }


def _arrays(nodes: Sequence[Node]) -> set[Row]:
    return {row for row in _constants(nodes) if size_of(row) >= LEAST_ITEMS}


def _suspects(nodes: Sequence[Node]) -> set[Row]:
    """The constants that might be any data: irregular arrays, and numbers that a loop treats alike."""
    found: set[Row] = set()
    alike: dict[Hashable, set[Row]] = defaultdict(set)
    for node in nodes:
        for arg in node.args:
            if isinstance(arg, Node):
                continue
            if size_of(arg) >= LEAST_ITEMS and not is_grid(items_of(arg)):
                found.add(arg)
            elif size_of(arg) == 1 and node.op in _ARITHMETIC and arg not in _ROUND_NUMBERS:
                alike[node.op, *(key_of(other) for other in node.args if other is not arg)].add(arg)
    loops = (
        rows for rows in alike.values() if len(rows) > LEAST_ITEMS and all(type(row) is bytes for row in rows)
    )
    return found.union(*loops)


def _split_texts(nodes: Sequence[Node]) -> set[Node]:
    """The lists of texts whose every item is taken by itself, as a table's column is for its cells."""
    taken: dict[Node, set[float]] = defaultdict(set)
    for node in nodes:
        if (
            node.op == "gather"
            and node.text
            and isinstance(node.args[0], Node)
            and type(node.args[1]) is bytes
        ):
            taken[node.args[0]].update(items_of(node.args[1]))
    return {texts for texts, places in taken.items() if len(places) == texts.size}


def _follow(nodes: Sequence[Node], rows: set[Row], looped: int) -> _Flow:
    """A constant is drawn if it reaches a mark item by item."""
    flow, nothing = _Flow(), frozenset[Row]()
    carried: dict[Node, frozenset[Row]] = {}
    columns = _split_texts(nodes)
    for node in nodes:
        inputs = [carried[arg] if isinstance(arg, Node) else frozenset(rows & {arg}) for arg in node.args]
        carried[node] = joined = nothing.union(*inputs)
        if node.op in _DRAWING:
            flow.drawn |= joined
            carried[node] = nothing
            for place, (arg, found) in enumerate(zip(node.args, inputs, strict=True)):
                # One number, such as an axis' end, may move every item without being any of them.
                items = [row for row in found if size_of(row) > 1 or len(found) >= size_of(arg)]
                flow.views[node.op, node.setting, place] += items
                for row in items:
                    flow.views[row] = [row]
        elif joined:
            narrows = node.op == "gather" and 2 * node.size <= size_of(node.args[0])
            narrows = narrows and not (node.args[0] in columns and type(node.args[1]) is bytes)
            adds_up = node.op != "cat" and not node.text and len(joined) >= looped > max(map(len, inputs))
            if node.op in _SUMMARISING or narrows or adds_up:
                carried[node] = nothing
    return flow


def _views(flow: _Flow) -> Iterator[np.ndarray]:
    for rows in flow.views.values():
        if sum(map(size_of, rows)) >= LEAST_ITEMS and len(set(map(type, rows))) == 1:
            yield np.concatenate([items_of(row) for row in rows])


def _correlated(a: np.ndarray, b: np.ndarray, least: float = 1 - 1e-9) -> bool:
    with np.errstate(all="ignore"):
        return len(a) == len(b) >= LEAST_ITEMS and abs(np.corrcoef(a, b)[0, 1]) > least


def _shows(view: np.ndarray, items: np.ndarray) -> bool:
    """Whether a reader could take each of the items from what a mark draws."""
    if len(view) == len(items):
        kinds = len(np.unique(items))
        if 2 * kinds <= len(items) and len(np.unique(view)) == len({*zip(view, items, strict=True)}) == kinds:
            return True  # a colour or a place for each category
    if "U" in (view.dtype.kind, items.dtype.kind):
        return False
    view, items = view[np.isfinite(view)], items[np.isfinite(items)]
    steps = np.diff(items)
    if len(items) >= _LEAST_JITTERED and steps.min() < 0 < steps.max() and _correlated(view, items, 0.9):
        return True
    # In any order, and on a linear or a logarithmic axis. A step line has each item twice.
    arrange = np.sort if len(view) == len(items) or is_grid(np.unique(view)) else np.unique
    view, items = arrange(view), arrange(items)
    scales = (items, np.log(items)) if (items > 0).all() else (items,)
    return any(_correlated(side, scaled) for side in (view, view[::-1]) for scaled in scales)


def _is_irregular(view: np.ndarray) -> bool:
    """Unlike an axis' ticks, of which the spare ones wait past its end."""
    return view.dtype.kind == "f" and not is_grid(np.unique(view[np.isfinite(view)])[1:-1])


class Review:
    """Looks at the graphs of some cases of a sweep. `allowed` names the data that may ship undrawn."""

    def __init__(self, sweep: Sweep, allowed: Collection[str]) -> None:
        self._sweep, self._allowed = sweep, allowed
        sources, published = sources_of(sweep.figure), sweep.figure.publish
        self._sources = [source for source in sources if source.name not in published]
        self._drawn = {source.name: False for source in sources if source.name in published}
        self._checked: set[int] = set()

    @property
    def shipped(self) -> list[Shipped]:
        return [Shipped(name=name, drawn=drawn) for name, drawn in sorted(self._drawn.items())]

    def check_sample(self) -> None:
        """Before a sweep: at each value of its short controls, and at the ends of its long ones."""
        sweep, home = self._sweep, self._sweep.figure.default_state
        states = [home]
        for position, size in zip(positions(sweep.swept), sweep.sizes, strict=True):
            indices = range(size) if size <= _FEW_VALUES else (0, size - 1)
            states += [(*home[:position], index, *home[position + 1 :]) for index in indices]
        self._check(list(dict.fromkeys(map(sweep.case_of, states))))

    def check_rest(self, cases: Cases) -> None:
        """After it: a case of each shape that the sample missed. Plain calls table only pictures."""
        if self._sweep.traced:
            shapes = (variant.cases for variant in cases.variants.values())
            self._check([numbers[0] for numbers in shapes if self._checked.isdisjoint(numbers)])

    def _check(self, cases: Sequence[int]) -> None:
        if not self._sources or not cases:
            return
        self._checked.update(cases)
        graphs = [ordered([root]) for root in self._sweep.kept_graphs(cases)]
        # Tracing again is slow, and needless for data that is drawn as it stands.
        drawn = [_follow(nodes, _arrays(nodes), LEAST_ITEMS).drawn for nodes in graphs]
        plain = [s for s in self._sources if s.variable and all(s.items in rows for rows in drawn)]
        self._drawn |= {source.label: True for source in plain} | self._drawn
        alterable = [source for source in self._sources if source.variable and source not in plain]
        for source, stemming in self._stems(alterable, cases, graphs):
            for nodes, rows in zip(graphs, stemming or map(_suspects, graphs), strict=True):
                self._judge(source, nodes, rows, certain=bool(stemming))
        for source in (source for source in self._sources if not source.variable):
            for nodes in graphs:
                self._judge(source, nodes, _suspects(nodes), certain=False)

    def _changed(
        self, sources: list[Source], cases: Sequence[int], graphs: list[list[Node]], gently: bool
    ) -> list[set[Row]] | None:
        try:
            with altering(self._sweep.figure, sources, gently):
                others = [ordered([root]) for root in self._sweep.graphs(cases, [])]
        except (Exception, NeedsValue):  # the figure need not work on other data
            return None
        return [_constants(ours) - _constants(theirs) for ours, theirs in zip(graphs, others, strict=True)]

    def _stems(
        self, sources: list[Source], cases: Sequence[int], graphs: list[list[Node]]
    ) -> Iterator[tuple[Source, list[set[Row]] | None]]:
        """Each source that matters, with each graph's constants that change with it, if that can be told."""
        if len(sources) <= 2:
            for source in sources:
                changed = self._changed([source], cases, graphs, gently=False)
                yield source, changed or self._changed([source], cases, graphs, gently=True)
            return
        # Most columns of a wide table are unused, and are ruled out together.
        for half in (sources[: len(sources) // 2], sources[len(sources) // 2 :]):
            changed = self._changed(half, cases, graphs, gently=False) if len(half) > 2 else None
            if changed is None or any(changed):
                yield from self._stems(half, cases, graphs)

    def _judge(self, source: Source, nodes: list[Node], rows: set[Row], certain: bool) -> None:
        if not rows:
            return
        looped = LEAST_ITEMS + 1
        if certain:
            looped = min(max(len(np.unique(items_of(source.items))), LEAST_ITEMS), _LOOPED_ITEMS)
        flow = _follow(nodes, rows, looped)
        views = list(_views(flow))
        whole = any(_shows(view, items_of(source.items)) for view in views)
        if whole or any(map(_is_irregular, views)):
            self._drawn.setdefault(source.label, True)
        if whole:
            return
        hidden = {
            row
            for row in rows - flow.drawn
            if size_of(row) == 1
            or (len(np.unique(items_of(row))) > 1 and not any(_shows(view, items_of(row)) for view in views))
        }
        if len(hidden) < looped:
            # A helper's table of one number for each state is the summary already.
            tables = {node.args[0] for node in nodes if node.op == "slice" and node.size == 1}
            hidden = {row for row in hidden if size_of(row) >= LEAST_ITEMS and row not in tables}
        users = [node for node in nodes if any(arg in hidden for arg in node.args)]
        if not (controls := controls_of(*users)):
            return
        if source.name in self._allowed:
            self._drawn[source.label] = False
            return
        location = self._sweep.figure.line_naming(source.name)
        cause = Undrawn(
            controls, f"{source.label} is summarised but not drawn, and must stay out of the page", location
        )
        cause.name = source.name
        raise cause
