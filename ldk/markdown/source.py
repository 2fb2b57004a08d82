"""A deck's text with its includes put in and its comments taken out, and where each line came from."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ldk.diagnostics import AuthorError, Diagnostics, LimitError, Location
from ldk.markdown import limits
from ldk.markdown.fences import Fence, opening_fence
from ldk.markdown.files import Files, read_text
from ldk.markdown.rules.inline_tokens import CODE_SPAN

_INCLUDE = r"([ \t>]*)\{\{<\s*include\s+(.*)>\}\}\s*$"
# Pandoc takes options from anywhere in a file. Prose between two rules has capitals, or gaps, or no colons.
_LATER_YAML = re.compile(
    r"\n\n---\n([a-z][\w-]*+:.*+\n(?:(?:[a-z][\w-]*+:| ++\S|- ).*+\n)*+)(?:---|\.\.\.)$", re.M
)
_LATER_YAML_BLOCKS = 100
_COMMENTS = {"<!--": "-->", "\\iffalse": "\\fi", "\\begin{comment}": "\\end{comment}"}
_COMMENT_OPENER = re.compile(r"<!--|\\iffalse\b|\\begin\{comment\}")
_CODE_OR_COMMENT = rf"{_COMMENT_OPENER.pattern}|\\.|{CODE_SPAN}"
_OPENING_COMMENTS = re.compile(r"(?s)(?:\s*+(?><!--.*?-->))+(?=\s*\n---[ \t]*\n)")


class FrontMatter(NamedTuple):
    yaml: str
    location: Location  # of the YAML's first line


class Source:
    def __init__(self, files: Files, diagnostics: Diagnostics) -> None:
        self.lines: list[str] = []
        self.front_matter: list[FrontMatter] = []  # the deck's and its includes'
        self._files = files
        self._diagnostics = diagnostics
        self._starts: list[int] = []  # each run of consecutive lines, by its first index in `lines`
        self._origins: list[Location] = []
        self._texts: dict[Path, str] = {}
        self._size = 0
        self._includes = 0
        self._fence: Fence | None = None

    @property
    def paths(self) -> list[Path]:
        """The deck, then its includes."""
        return list(self._texts)

    def locate(self, index: int) -> Location:
        run = max(bisect_right(self._starts, index) - 1, 0)
        file, line = self._origins[run]
        return Location(file, max(line + index - self._starts[run], 1))  # a code cell's fence is line 0

    def read(self, path: Path, parents: tuple[Path, ...] = (), prefix: str = "") -> None:
        if path not in self._texts:
            self._texts[path] = read_text(path)
        self._size += len(self._texts[path])
        self._add(self._texts[path], Location(str(path), 1), (*parents, path), prefix)

    def add_cell(self, text: str, start: Location, *, has_options: bool) -> None:
        """A notebook's Markdown. A code fence ends with its cell."""
        self._add(text, start, (start.path,), "", has_options)
        self.lines += [" " * self._fence.indent + self._fence.marker, ""] if self._fence else [""]
        self._fence = None

    def add_text(self, text: str, path: Path) -> None:
        self._add(text, Location(str(path), 1), (path,), "")

    def replace(self, edits: list[tuple[int, int, str]]) -> None:
        """Each edit is a start and an end in the joined lines, and new text, located at that start."""
        text, kept, origins = "\n".join(self.lines), [], [self.locate(0)]
        position = line = 0
        for start, end, new in [*edits, (len(text), len(text), "")]:
            passed = text.count("\n", position, start)
            origins += map(self.locate, range(line + 1, line + passed + 1))
            origins += [self.locate(line + passed)] * new.count("\n")
            kept += [text[position:start], new]
            position, line = end, line + text.count("\n", position, end)
        self.lines, self._starts, self._origins = "".join(kept).split("\n"), [*range(len(origins))], origins

    def add_code(self, lines: list[str], start: Location) -> None:
        self._continue_at(start)
        self.lines += lines

    def _add(
        self, text: str, start: Location, parents: tuple[Path, ...], prefix: str, has_options: bool = True
    ) -> None:
        if opening := not self._fence and _OPENING_COMMENTS.match(text):
            text = "\n" * opening[0].count("\n") + text[opening.end() :]
        lines = text.removesuffix("\n").split("\n")
        first = self._take_front_matter(lines, start) if has_options and not self._fence else 0
        self._continue_at(Location(start.file, start.line + first))
        later_yaml = {
            start.line + text.count("\n", 0, block.start()) + 2: block[1]
            for block in islice(_LATER_YAML.finditer(text), _LATER_YAML_BLOCKS)
        }
        has_comments = any(opener in text for opener in _COMMENTS)
        is_whole_deck = parents == (Path(start.file),)
        if is_whole_deck and not has_comments and "include" not in text and not later_yaml:
            self.lines += lines[first:]
            return
        numbered = enumerate(lines[first:], start.line + first)
        for number, line in numbered:
            if self._fence:
                self._fence = None if self._fence.closed_by(prefix + line) else self._fence
            elif fence := opening_fence(prefix + line):
                self._fence = fence
            elif yaml := later_yaml.get(number):
                self.front_matter.append(FrontMatter(yaml, Location(start.file, number + 1)))
                number += len(list(islice(numbered, yaml.count("\n") + 1)))
                self._continue_at(Location(start.file, number + 1))
                continue
            elif has_comments and _COMMENT_OPENER.search(line):
                here = Location(start.file, number)
                line, number = self._without_comments(line, here, numbered)
                if line.strip(" \t>"):
                    self._add_line(line, here, parents, prefix)
                self._continue_at(Location(start.file, number + 1))
                continue
            self._add_line(line, Location(start.file, number), parents, prefix)

    def _add_line(self, line: str, here: Location, parents: tuple[Path, ...], prefix: str) -> None:
        include = "{{<" in line and re.match(_INCLUDE, line)
        if not include or (self._fence and re.search(r"shortcodes=.?false", self._fence.info)):
            self.lines.append(prefix + line)
            return
        with self._diagnostics.collecting():
            self._include(include[2].strip().strip("\"'"), here, parents, prefix + include[1])
        self._continue_at(Location(here.file, here.line + 1))

    def _include(self, name: str, here: Location, parents: tuple[Path, ...], prefix: str) -> None:
        path = self._files.find(name, self._files.folder) or self._files.find(name, Path(here.file).parent)
        path = path or self._files.require(name, "included file", here)
        if path in parents:
            cycle = " -> ".join(file.name for file in (*parents[parents.index(path) :], path))
            raise AuthorError(here, f"these files include each other in a cycle: {cycle}; remove one include")
        self._includes += 1
        if len(parents) > limits.INCLUDE_DEPTH:
            raise LimitError(here, f"includes are nested past the limit of {limits.INCLUDE_DEPTH} levels")
        if self._includes > limits.INCLUDES:
            raise LimitError(here, f"this deck is over the limit of {limits.INCLUDES:,} includes; split it")
        self.read(path, parents, prefix)
        if self._size > limits.TEXT_BYTES:
            raise LimitError(
                here,
                f"with its includes this deck is over the limit of {limits.TEXT_BYTES // 10**6} MB; split it",
            )

    def _continue_at(self, origin: Location) -> None:
        self._starts.append(len(self.lines))
        self._origins.append(origin)

    def _take_front_matter(self, lines: list[str], start: Location) -> int:
        """Sets aside the YAML that opens a file, and returns the index of the line after it."""
        first = next((index for index, line in enumerate(lines) if line.strip()), 0)
        if lines[first].rstrip() != "---":
            return 0
        rest = range(first + 1, len(lines))
        end = next((index for index in rest if lines[index].rstrip() in ("---", "...")), None)
        content = [line for line in lines[first + 1 : end] if line.strip() and not line.startswith("#")]
        has_keys = bool(content) and re.match(r"""\s*["']?[\w-]+["']?\s*:|\{""", content[0])
        # With no keys, a gap or a heading after it makes this a rule between slides.
        if not has_keys and (
            end is None or not lines[first + 1].strip() or lines[first + 1].startswith("##")
        ):
            return 0
        if end is None:
            message = "this front matter is never closed; end it with a line of ---"
            self._diagnostics.error(Location(start.file, first + 1), message)
            return first + 1
        yaml = "\n".join(line.rstrip() for line in lines[first + 1 : end])
        self.front_matter.append(FrontMatter(yaml, Location(start.file, first + 2)))
        return end + 1

    def _without_comments(
        self, line: str, here: Location, rest: Iterator[tuple[int, str]]
    ) -> tuple[str, int]:
        """The line joined to what follows its comments, and the number of the last line that took."""
        kept, position, number = [], 0, here.line
        pattern = re.compile(_CODE_OR_COMMENT)
        while match := pattern.search(line, position):
            if match[0] not in _COMMENTS:
                kept.append(line[position : match.end()])
                position = match.end()
                continue
            kept.append(line[position : match.start()])
            opened, position = number, match.start() + 2
            closer = _COMMENTS[match[0]]
            ending = re.compile(r"\\(fi|else)\b" if closer == "\\fi" else re.escape(closer))
            while not (end := ending.search(line, position)):
                if (following := next(rest, None)) is None:
                    message = f"this comment is never closed; end it with {closer}"
                    self._diagnostics.error(Location(here.file, opened), message)
                    return "".join(kept), number
                (number, line), position = following, 0
            position = end.end()
        before, after = "".join(kept), line[position:]
        if not after.strip():
            return before.rstrip(), number
        return before + (after if before.strip() else after.lstrip()), number
