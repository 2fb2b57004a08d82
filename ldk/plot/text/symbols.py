"""The TeX commands that figure text understands."""

import unicodedata

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau "
    "upsilon phi chi psi omega"
)


def _pairs(table: str) -> dict[str, str]:
    words = table.split()
    return dict(zip(words[::2], words[1::2], strict=True))


def _greek(case: str, name: str) -> str:
    return unicodedata.lookup(f"GREEK {case} LETTER {name.replace('lambda', 'lamda')}")


_LETTERS = {name: _greek("SMALL", name) for name in _GREEK_NAMES.split()} | _pairs(
    "varepsilon ε varphi φ phi ϕ vartheta ϑ varrho ϱ varsigma ς varpi ϖ varkappa ϰ"
)
# Relations get a space on each side.
RELATIONS = _pairs(
    "le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ sim ∼ simeq ≃ cong ≅ equiv ≡ propto ∝ ll ≪ gg ≫ lt < gt > "
    "in ∈ notin ∉ subset ⊂ subseteq ⊆ supset ⊃ perp ⊥ mid | to → rightarrow → leftarrow ← gets ← "
    "leftrightarrow ↔ Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔ implies ⇒ iff ⇔ mapsto ↦"
)
OPERATORS = _pairs(
    "pm ± mp ∓ times × cdot · div ÷ ast ∗ cup ∪ cap ∩ setminus ∖ wedge ∧ vee ∨ otimes ⊗ oplus ⊕"
)
SYMBOLS = (
    _LETTERS
    | {name.title(): _greek("CAPITAL", name) for name in _GREEK_NAMES.split()}
    | _pairs(
        "infty ∞ partial ∂ nabla ∇ sum ∑ prod ∏ int ∫ ell ℓ hbar ℏ prime ′ circ ∘ degree ° star ⋆ bullet • "
        "dagger † top ⊤ emptyset ∅ forall ∀ exists ∃ neg ¬ ldots … dots … cdots ⋯ langle ⟨ rangle ⟩ "
        "lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ vert | lvert | rvert | Vert ‖ lVert ‖ rVert ‖ | ‖ uparrow ↑ "
        "downarrow ↓ angle ∠ AA Å odot ⊙ oint ∮ iint ∬ parallel ∥ "
        "colon : backslash \\ { { } } % % $ $ & & # # _ _"
    )
    | {",": "\u2009", ":": " ", ";": " ", " ": " ", "quad": "\u2003", "qquad": "\u2003\u2003"}
    | dict.fromkeys(["!", "middle", "displaystyle", "textstyle", "limits"], "")
    | {size + side: "" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")}
)
_FUNCTION_NAMES = (
    "log ln lg exp sin cos tan sec csc cot sinh cosh tanh arcsin arccos arctan min max arg lim sup inf "
    "det dim Pr"
)
FUNCTIONS = frozenset(_FUNCTION_NAMES.split())
# Each accent as a combining mark, and as a character of its own.
ACCENTS = {
    "hat": "\u0302ˆ", "widehat": "\u0302ˆ", "bar": "\u0304ˉ", "tilde": "\u0303˜",
    "widetilde": "\u0303˜", "dot": "\u0307˙", "ddot": "\u0308¨", "vec": "\u20d7→", "check": "\u030cˇ",
    "breve": "\u0306˘", "acute": "\u0301´", "grave": "\u0300`",
}  # fmt: skip
ALPHABETS = {"mathbb": "DOUBLE-STRUCK", "mathbbm": "DOUBLE-STRUCK", "mathcal": "SCRIPT", "mathscr": "SCRIPT"}


def in_alphabet(character: str, alphabet: str) -> str:
    """R as ℝ, say. Unicode names the commonest such letters without the word MATHEMATICAL."""
    name = unicodedata.name(character, "").removeprefix("LATIN ").replace("LETTER ", "")
    for prefix in ("MATHEMATICAL ", ""):
        try:
            return unicodedata.lookup(f"{prefix}{alphabet} {name}")
        except KeyError:
            continue
    return character
