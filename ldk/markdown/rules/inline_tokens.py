"""What the inline rules share."""

from markdown_it.rules_inline import StateInline

# For the passes that only need to step over these.
CODE_SPAN = r"(?<!`)(`++).*?(?<!`)\1(?!`)"
INLINE_MATHS = r"\$(?=[^\s$])(?:[^$\\]|\\.)++(?<=\S)\$(?!\d)"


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
