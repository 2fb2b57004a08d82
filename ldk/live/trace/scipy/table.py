"""Finds the rule for a function of SciPy's."""

from collections.abc import Callable
from typing import Any

from ldk.live.trace.scipy import distributions, formulas, fourier, ode

_PACKAGES: dict[str, dict[str, Callable[..., Any]]] = {
    "scipy.special": formulas.SPECIAL,
    "scipy.integrate": {**formulas.INTEGRALS, "odeint": ode.odeint},
    "scipy.fft": fourier.FUNCTIONS,
    "numpy.fft": fourier.FUNCTIONS,
}


def rule_for(function: Any) -> Callable[..., Any] | None:
    package = ".".join((getattr(function, "__module__", None) or "").split(".")[:2])
    if package == "scipy.stats":
        return distributions.rule_for(function)
    return _PACKAGES.get(package, {}).get(getattr(function, "__name__", ""))
