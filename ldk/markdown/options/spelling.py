"""Slips of the keys in the options that hide things. Ignoring one would publish something private."""

from collections.abc import Iterable

from ldk.diagnostics import AuthorError, Location

_TRUTH = {
    **dict.fromkeys(("true", "t", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "f", "no", "n", "off", "0"), False),
}


def truth(value: object) -> bool | None:
    """True or false, in quotes or not. None for any other value."""
    return _TRUTH.get(str(value).strip().lower())


def refuse_misspelling(word: str, names: Iterable[str], location: Location) -> None:
    if name := misspelt(word, names):
        message = (
            f"`{word}` looks like a slip for `{name}`, which decides what is published; correct or rename it"
        )
        raise AuthorError(location, message)


def misspelt(word: str, names: Iterable[str]) -> str | None:
    """The name that `word` is not, but for its case, its hyphens, or a slip in each eight letters."""
    names = list(names)
    if word in names:
        return None
    return next((name for name in names if _within(_bare(word), _bare(name), 1 + len(name) // 9)), None)


def in_series(a: str, b: str) -> bool:
    """As week1 and week2 are, or exam-a and exam-b."""
    return a[:-1] == b[:-1]


def _bare(word: str) -> str:
    return word.lower().replace("-", "").replace("_", "")


def _within(a: str, b: str, slips: int) -> bool:
    """A slip adds, drops or changes a letter, or swaps two."""
    if a == b or not slips or abs(len(a) - len(b)) > slips:
        return a == b
    if a[:1] == b[:1]:
        return _within(a[1:], b[1:], slips)
    rests = [(a[1:], b), (a, b[1:]), (a[1:], b[1:]), *([(a[2:], b[2:])] if a[:2] == b[1::-1] else [])]
    return any(_within(*rest, slips - 1) for rest in rests)
