"""What `\\usepackage` and MathJax's `\\require` bring."""

import re
from collections.abc import Callable, Iterator

from ldk.markdown.maths import physics, siunitx
from ldk.markdown.maths.tex import Reader
from ldk.markdown.words import words

LOADERS = ("usepackage", "RequirePackage", "require")
# These may stand in prose too.
IN_PROSE = words("ce pu") | words(" ".join(siunitx.COMMANDS))

# The later one has the last word on a name that both define.
_DEFINING = {"physics": physics.COMMANDS, "siunitx": siunitx.COMMANDS}
# Their common commands need no loading, or they concern only a printed page.
_BUILT_IN = words("""
    action ams amsbsy amscd amsfonts amsmath amsopn amssymb amstext amsthm babel bbm bbold bbox bm boldsymbol
    booktabs braket cancel color dsfont enclose eucal extpfeil fontenc geometry graphicx html hyperref
    inputenc latexsym lmodern mathrsfs mathtools mhchem microtype newcommand nicefrac textcomp unicode url
    xcolor xfrac xspace
""")
_LOADING = re.compile(rf"\\(?:{'|'.join(LOADERS)})\s*(?:\[[^\]]*\]\s*)?\{{([^{{}}]*)\}}")


def commands_of(loaded: set[str]) -> dict[str, Callable[[Reader], str]]:
    return {
        f"\\{name}": command
        for package, commands in _DEFINING.items()
        if package in loaded
        for names, command in commands.items()
        for name in names.split()
    }


def unknown_packages(tex: str) -> Iterator[str]:
    for names in _LOADING.findall(tex):
        yield from (n for n in re.findall(r"[^\s,]+", names) if n not in _BUILT_IN and n not in _DEFINING)


def package_of(command: str) -> str:
    return next((package for package in reversed(_DEFINING) if command in commands_of({package})), "")
