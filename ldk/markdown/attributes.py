"""Pandoc's attributes: `{#id .class key=value key="a value" key='another'}`."""

import re

_VALUE = r"""(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)'|([^\s{}"]*+))"""
_ITEM = re.compile(
    rf"""[\s,;]*+(?:([#.])([^\s{{}}=,#"']++)|([^\W\d][\w:.-]*+)\s*=\s*{_VALUE}|(-)|([^\W\d][\w-]*+))""", re.S
)


class Attributes:
    __slots__ = ("classes", "id", "values")

    def __init__(self, *classes: str, id: str = "", **values: str) -> None:
        self.id = id
        self.classes = list(classes)
        self.values = values

    def take_class(self, name: str) -> bool:
        found = name in self.classes
        if found:
            self.classes = [each for each in self.classes if each != name]
        return found

    def take(self, key: str, default: str = "") -> str:
        """Removes a value, which reveal.js also lets authors spell `data-KEY`."""
        return self.values.pop(key, self.values.pop(f"data-{key}", default))

    def add_style(self, declarations: str) -> None:
        """The author's own declarations come last, and so win."""
        self.values["style"] = ";".join(filter(None, (declarations, self.values.get("style"))))

    def copy(self) -> "Attributes":
        other = Attributes(*self.classes, id=self.id)
        other.values = dict(self.values)
        return other


def read_attributes(text: str, start: int = 0, *, words: bool = False) -> tuple[Attributes, int] | None:
    """The attributes that open at `start`, and where they end. With `words`, a bare word is a class."""
    if not text.startswith("{", start):
        return None
    attributes, position, bare = Attributes(), start + 1, []
    while item := _ITEM.match(text, position):
        position = item.end()
        if item[1] == "#":
            attributes.id = item[2]
        elif item[1]:
            attributes.classes += item[2].split(".")
        elif item[3]:
            value = re.sub(r"""\\(["'])""", r"\1", item[4] or item[5] or "") or (item[6] or "").rstrip(",;")
            # A word processor curls quotes, and `visibility=“hidden”` must still hide.
            value = value.strip("“”‘’") if item[6] else value
            if item[3] == "class":
                attributes.classes += value.split()
            elif item[3] == "id":
                attributes.id = value
            else:
                attributes.values[item[3]] = value
        elif item[7]:
            attributes.classes.append("unnumbered")
        else:
            bare.append(item[8])
            attributes.classes.append(item[8])
    while text[position : position + 1] in (" ", "\t", "\n", ",", ";"):
        position += 1
    # `{a, b}` in prose is a set, not two classes.
    only_words = bare and not (attributes.id or attributes.values or len(attributes.classes) > len(bare))
    if not text.startswith("}", position) or (only_words and not words):
        return None
    return attributes, position + 1


def split_attributes(text: str) -> tuple[str, Attributes]:
    """Separates a heading or a caption from the attributes that end it."""
    if text.endswith("}"):
        start = len(text)
        for _ in range(8):  # a quoted value may hold braces too
            start = text.rfind("{", 0, start)
            found = start >= 0 and read_attributes(text, start)
            if found and found[1] == len(text):
                if _belongs_to_inline(text[:start]) and "visibility" not in found[0].values:
                    break
                return text[:start].rstrip(), found[0]
            if start <= 0:
                break
    return text, Attributes()


def _belongs_to_inline(before: str) -> bool:
    return before.endswith(("]", "\\")) or (before.endswith(")") and "](" in before)


def css_length(value: str) -> str:
    """A bare number is in pixels."""
    return f"{value}px" if re.fullmatch(r"-?\d*\.?\d+", value) else value
