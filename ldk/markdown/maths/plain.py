"""A formula as one line of plain text, for a title, a bookmark or a label: `χ²`, `1/2`, `√(n − 1)`."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from xml.etree.ElementTree import Element, fromstring

_SCRIPTS = {
    "^": dict(zip("0123456789+−-=()inkT⊤′∘∗*†", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁱⁿᵏᵀᵀ′°**†", strict=True)),
    "_": dict(zip("0123456789+−-=()ijknt", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ᵢⱼₖₙₜ", strict=True)),
}
_ACCENTS = dict(
    zip(
        "^ˉ‾~˙¨ˇ˘ˊˋ\u20d7→",
        "\u0302\u0304\u0304\u0303\u0307\u0308\u030c\u0306\u0301\u0300\u20d7\u20d7",
        strict=True,
    )
)
_SPACED = frozenset("=≠<>≤≥≈∼≃≡∝→←↔⇒⇐⇔⟹⟺↦∈∉⊂⊆⊃⊇≪≫⊥")
_SPACED_BETWEEN_TERMS = frozenset("+−±∓×÷∪∩")
_APPLIED = "\u2061"  # between a function's name and its argument
_ONE_TERM = r"(?:[\d.]+|∂?[^\W\d]|[^\w\s])[\u0300-\u036f\u20d7′!]*|\([^()]*\)"


def plain_formula(mathml: str) -> str:
    text = re.sub(rf"{_APPLIED}(?=[(\[_^⁰-ₜ¹²³])", "", _text(fromstring(mathml))).replace(_APPLIED, " ")
    return unicodedata.normalize("NFC", " ".join(text.replace("∣", "|").split()))


def script(mark: str, text: str) -> str:
    """Raised for "^" and lowered for "_", in Unicode's own characters where it has them all."""
    text = text.replace(_APPLIED, "").strip()
    with suppress(KeyError):
        return "".join(_SCRIPTS[mark][character] for character in text.replace(" ", ""))
    return mark + (text if len(text) == 1 or (mark == "_" and text.isalnum()) else f"({text})")


def _text(element: Element) -> str:
    tag = _tag(element)
    if tag in ("annotation", "mphantom"):
        return ""
    if tag == "mspace":
        return "" if element.get("width", "").startswith("-") else " "
    if tag == "msqrt":
        return f"√{_grouped(_row(element))}"
    if tag in _LAYOUTS:
        return _LAYOUTS[tag](element, *map(_text, element))
    if len(element):
        return _row(element)
    if element.get("mathvariant") == "double-struck":
        return "".join(map(_double_struck, element.text or ""))
    return element.text or ""


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _unwrapped(element: Element) -> Element:
    """What a group or a colour holds, if that is one thing."""
    return _unwrapped(element[0]) if len(element) == 1 and _tag(element) in ("mrow", "mstyle") else element


def _row(row: Element) -> str:
    parts = [_text(child) for child in row]
    for index, child in enumerate(map(_unwrapped, row)):
        before, after = "".join(parts[:index]), "".join(parts[index + 1 :])
        ends_term = bool(re.search(r"[^\s(\[{,]\Z", before))
        is_touched = re.match(r"[\w(√/]", after) or (_tag(child) == "mfrac" and ends_term)
        if _tag(child) == "mo" and (
            parts[index] in _SPACED or (parts[index] in _SPACED_BETWEEN_TERMS and ends_term)
        ):
            parts[index] = f" {parts[index]} "
        elif _tag(row[index]) == "mo" and parts[index] in (",", ";"):
            parts[index] += " "
        elif _tag(child) in ("mfrac", "msqrt", "mroot") and is_touched:
            parts[index] = f"({parts[index]})"
        elif re.match(r"\w", after) and re.search(r"[_^]\w+\Z|^[∑∏∫].", parts[index]):
            parts[index] += " "
    return "".join(parts)


def _grouped(text: str) -> str:
    bare = re.sub(r"(?<=.)[⁰-ₜ¹²³ᵢⱼᵏᵀ]+\Z|^√", "", text.strip())
    return text.strip() if re.fullmatch(_ONE_TERM, bare) else f"({text.strip()})"


def _double_struck(letter: str) -> str:
    name = unicodedata.name(letter, "").removeprefix("LATIN ").replace("LETTER ", "")
    for prefix in ("DOUBLE-STRUCK", "MATHEMATICAL DOUBLE-STRUCK"):
        with suppress(KeyError):
            return unicodedata.lookup(f"{prefix} {name}")
    return letter


def _fraction(element: Element, above: str, below: str) -> str:
    bar = " choose " if element.get("linethickness") == "0px" else "/"
    return _grouped(above) + bar + _grouped(below)


def _scripted(element: Element, base: str, *scripts: str) -> str:
    marks = {"msup": "^", "mover": "^", "msub": "_", "munder": "_"}.get(_tag(element), "_^")
    if element.get("accent") and scripts[0] in _ACCENTS:
        return "".join(letter + _ACCENTS[scripts[0]] for letter in base)
    if element.get("accentunder") or scripts[0] in ("⏞", "⏟"):
        return base
    if _tag(element[0]) == "mrow" and re.search(r"[ /√]", base) and base[-1] not in ")]}∣∥":
        base = f"({base})"
    applied = _APPLIED * base.endswith(_APPLIED)
    return base.removesuffix(_APPLIED) + "".join(map(script, marks, scripts)) + applied


_LAYOUTS: dict[str, Callable[..., str]] = {
    **dict.fromkeys(("msup", "msub", "msubsup", "mover", "munder", "munderover"), _scripted),
    "mfrac": _fraction,
    "mroot": lambda element, base, index: f"{script('^', index)}√{_grouped(base)}",
    "mtable": lambda element, *rows: "; ".join(rows),
    "mtr": lambda element, *cells: " ".join(cells).strip(),
}
