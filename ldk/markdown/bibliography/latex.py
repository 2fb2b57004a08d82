"""The LaTeX of a BibTeX field as text."""

import re
import unicodedata

from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db
from pylatexenc.latexwalker import LatexWalker

# Commands that pylatexenc lacks, or reads otherwise than a reference needs. A dollar would open maths.
_MEANINGS = {
    "$": "\\$",
    "TeX": "TeX",
    "LaTeX": "LaTeX",
    "BibTeX": "BibTeX",
    "textquotesingle": "'",
    "textless": "<",
    "textgreater": ">",
    "textunderscore": "_",
    "textbraceleft": "{",
    "textbraceright": "}",
    "slash": "/",
}
_STYLES = ("texttt", "textsf", "textup", "textmd", "textnormal", "mbox", "textsuperscript", "textsubscript")
_CONTEXT = get_default_latex_context_db()
_CONTEXT.add_context_category(
    "references",
    prepend=True,
    macros=[
        *(MacroTextSpec(name, meaning) for name, meaning in _MEANINGS.items()),
        *(MacroTextSpec(name, discard=False) for name in _STYLES),
    ],
)
_CONVERTER = LatexNodes2Text(_CONTEXT, math_mode="verbatim", strict_latex_spaces=True)


def as_text(latex: str, protected: str = "{}") -> str:
    """Maths stays between dollars. It, and words in braces, are put into the pattern `protected`."""
    latex = re.sub(r"\\(?:href|noopsort)\{[^{}]*\}", "", re.sub(r"\\[()]", "$", latex))
    latex = re.sub(r"\\url\{([^{}]*)\}", lambda url: url[1].replace("~", "\\textasciitilde{}"), latex)
    # Reference managers leave these bare, and mean them as they stand.
    latex = re.sub(r"(\\.|\$[^$]+\$)|[%&#$]", lambda mark: mark[1] or f"\\{mark[0]}", latex)
    parts = []
    for node in LatexWalker(latex).get_latex_nodes()[0]:
        text = unicodedata.normalize("NFC", _CONVERTER.nodelist_to_text([node]))
        is_letter = len(text) == 1 and not text.isascii()
        is_protected = re.search(r"[{$]", node.latex_verbatim()) and re.search(r"\w", text) and not is_letter
        parts.append(protected.format(text) if is_protected else text)
    return "".join(parts)
