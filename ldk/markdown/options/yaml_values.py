"""YAML as front matter and cell options need it: with the line of each key, and text left as typed."""

from typing import Any

import yaml

from ldk.diagnostics import AuthorError, Location
from ldk.markdown import limits

# `title: 1.10` and `author: No` are not a number and a truth value.
_TEXT_KEYS = frozenset({"title", "subtitle", "author", "institute", "name", "lang", "fig-cap", "tbl-cap"})


class Options(dict[str, Any]):
    """A mapping that knows where each of its keys is set."""

    def __init__(self) -> None:
        self.locations: dict[str, Location] = {}

    def put(self, key: str, value: Any, location: Location) -> None:
        self[key] = value
        self.locations[key] = location

    def merge(self, other: "Options") -> None:
        """`other` wins; mappings are merged key by key."""
        for key, value in other.items():
            if isinstance(value, Options) and isinstance(self.get(key), Options):
                self[key].merge(value)
                value = self[key]
            self.put(key, value, other.locations[key])


def as_list(value: Any) -> list[Any]:
    return [] if value is None or value is False else value if isinstance(value, list) else [value]


def load_options(text: str, start: Location) -> Options:
    value = load_yaml(text, start)
    if value is None:
        return Options()
    if not isinstance(value, Options):
        raise AuthorError(start, "this YAML must be lines of `key: value`, with a space after each colon")
    return value


def load_yaml(text: str, start: Location) -> Any:
    text = "\n".join(_spaces_for_tabs(line) for line in text.split("\n")) if "\t" in text else text
    try:
        _check_depth(text, start)
        node = yaml.compose(text, yaml.CSafeLoader)
    except yaml.MarkedYAMLError as error:
        # An unclosed quote or bracket is noticed far from where it opens.
        opened = error.context and any(word in error.context for word in ("quoted", "flow", "simple key"))
        mark = error.context_mark if opened else error.problem_mark
        line = min(mark.line, text.count("\n")) if mark else 0
        fix = "use single quotes around backslashes" if "escape" in str(error.problem) else (
            "check the indentation, and put quotes around text that holds a colon"
        )  # fmt: skip
        problem = " ".join(filter(None, (error.problem, error.context)))
        raise AuthorError(Location(start.file, start.line + line), f"broken YAML: {problem}; {fix}") from None
    except yaml.YAMLError as error:
        raise AuthorError(start, f"broken YAML: {str(error).splitlines()[0]}") from None
    return node and _Builder(start).build(node, 0, as_text=False)


def _spaces_for_tabs(line: str) -> str:
    bare = line.lstrip(" \t")
    return line[: len(line) - len(bare)].expandtabs(4) + bare


def _check_depth(text: str, start: Location) -> None:
    """The composer recurses in C, so depth is checked on the flat events first."""
    depth = 0
    for event in yaml.parse(text, yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > limits.NESTING:
            raise AuthorError(start, f"this YAML is nested past the limit of {limits.NESTING} levels")


class _Builder:
    def __init__(self, start: Location) -> None:
        self._start = start
        self._count = 0
        self._scalars = yaml.constructor.SafeConstructor()

    def build(self, node: yaml.Node, depth: int, as_text: bool) -> Any:
        self._count += 1
        if self._count > limits.YAML_VALUES or depth > limits.NESTING:
            raise AuthorError(
                self._start,
                f"with its aliases written out, this YAML is over the limit of {limits.YAML_VALUES:,} values "
                f"or {limits.NESTING} levels",
            )
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, depth + 1, as_text) for item in node.value]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, depth)
        kind = node.tag.rpartition(":")[2]
        if kind == "null" or (kind in ("bool", "int", "float") and not as_text and ":" not in node.value):
            try:
                return self._scalars.construct_object(node)  # type: ignore[no-untyped-call, unused-ignore]
            except (ValueError, KeyError):
                return node.value
        # PyYAML decodes "\0" and "\b" in double quotes; neither may reach a page.
        return "".join(c for c in node.value if c >= " " or c in "\n\t")

    def _mapping(self, node: yaml.MappingNode, depth: int) -> Options:
        options = Options()
        for key, item in node.value:
            name = key.value if isinstance(key, yaml.ScalarNode) else "?"
            value = self.build(item, depth + 1, name in _TEXT_KEYS)
            if name == "<<" and isinstance(value, Options):
                value.merge(options)
                options = value
            else:
                options.put(name, value, Location(self._start.file, self._start.line + key.start_mark.line))
        return options
