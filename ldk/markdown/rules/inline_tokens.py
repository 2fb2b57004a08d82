"""What the inline rules share."""

import re

from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Scanned

# For the passes that only need to step over these.
CODE_SPAN = r"(?<!`)(`++).*?(?<!`)\1(?!`)"
INLINE_MATHS = r"\$(?=[^\s$])(?:[^$\\]|\\.)++(?<=\S)\$(?!\d)"


class InlineState(StateInline):
    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        """Pandoc reads `**Note:**text` and `**bold **` as bold, where CommonMark leaves the stars."""
        run = super().scanDelims(start, canSplitWord)
        if self.src[start] != "*" or not start:
            return run
        before, after = self.src[start - 1], self.src[start + run.length : start + run.length + 1]
        if run.length == 2 and before == " " and after in " \n,;:!?)":
            return Scanned(False, True, 2)
        closes = before in ":.!?)”$`"
        opens = before.isalnum() and run.length == 2 and after in ("$", "(", "“", "`")
        return Scanned(run.can_open or opens, run.can_close or closes, run.length)


def emit(state: StateInline, silent: bool, kind: str, end: int, content: str = "", **meta: object) -> bool:
    """Adds a token that runs to `end`. Its `map` holds its offset, from which its line follows."""
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.meta, token.map = content, meta, [state.pos]
    state.pos = end
    return True


def find(state: StateInline, closer: str, start: int) -> int:
    """`str.find` that fails at once the second time, so that many unclosed openers cost no more than one."""
    absent: dict[str, int] = vars(state).setdefault("absent_from", {})
    if start >= absent.get(closer, len(state.src)):
        return -1
    found = state.src.find(closer, start)
    if found < 0:
        absent[closer] = start
    return found if found + len(closer) <= state.posMax else -1


def without_comments(text: str) -> str:
    """For text that is not a deck's own, whose comments `Source` has already taken out."""
    if "-->" not in text:
        return text
    return re.sub(rf"{CODE_SPAN}|(?P<comment><!--(?s:.*?)-->)", lambda m: "" if m["comment"] else m[0], text)
