"""The methods of scipy.stats' distributions, frozen or not."""

import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.graph.nodes import Operand
from ldk.live.trace.callable_kinds import is_named_distribution
from ldk.live.trace.lifting import holds_traced, operands_within, refuse_all
from ldk.live.trace.numpy.reducing import approximate, numbers
from ldk.live.trace.scipy.families import CONTINUOUS, DISCRETE, LOG_CDFS, MOMENTS, Family
from ldk.live.trace.scipy.formulas import as_scipy, item_by_item, suits_a_table
from ldk.live.trace.session import current
from ldk.live.trace.stand_in import Recorded, TracedMethod, common_shape
from ldk.live.trace.tables.tabulate import tabulate_library
from ldk.plot.values import require
from ldk.stats.arguments import positive

_FAMILIES = CONTINUOUS | DISCRETE
_POINTS = {
    **dict.fromkeys(("pdf", "logpdf", "pmf", "logpmf"), "density"),
    **dict.fromkeys(("cdf", "sf", "logcdf", "logsf"), "tail"),
    **dict.fromkeys(("ppf", "isf"), "quantile"),
}
_SUMMARIES = ("mean", "var", "std")
_METHODS = (*_POINTS, *_SUMMARIES, "median", "interval", "rvs")


def _formula(name: str, method: str, *args: Any) -> Any:
    """`args` end in the shapes, the location and the scale."""
    *given, loc, scale = args
    family: Any = _FAMILIES[name]
    scale, upper, log = positive(scale), method.endswith("sf"), method.startswith("log")
    if method in _SUMMARIES:
        mean, variance = MOMENTS[name](*given)
        variance = variance * scale * scale
        return mean * scale + loc if method == "mean" else variance if method == "var" else np.sqrt(variance)
    x, *shapes = given
    if _POINTS[method] == "quantile":
        standard = family.quantile(x, *shapes, upper=upper)
        if name in DISCRETE:  # SciPy starts one short of the least count
            standard = np.where(x == upper, 0 * standard - 1, standard)
        return standard * scale + loc
    if _POINTS[method] == "tail":
        if log and name in LOG_CDFS:
            return LOG_CDFS[name]((loc - x if upper else x - loc) / scale)
        tail = family.tail((x - loc) / scale, *shapes, upper=upper)
        return np.log(tail) if log else tail
    height = family.density((x - loc) / scale, *shapes, log=log)
    return height - np.log(scale) if log else height / scale


def _parameters(distribution: Any, /, *args: Any, leading: tuple[str, ...] = (), **kwargs: Any) -> list[Any]:
    """The `leading` arguments, the shapes, the location and, unless it counts, the scale."""
    defaults = dict.fromkeys(
        (*leading, *(distribution.shapes or "").replace(",", " ").split()), inspect.Parameter.empty
    ) | ({"loc": 0} if distribution.name in DISCRETE else {"loc": 0, "scale": 1})
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature([inspect.Parameter(n, kind, default=d) for n, d in defaults.items()])
    bound = signature.bind(*args, **kwargs)
    bound.apply_defaults()
    return list(bound.args)


def _value(distribution: Any, method: str, *args: Any) -> Any:
    name, original = distribution.name, getattr(distribution, method)
    if not holds_traced(args):
        return original(*args)
    family: Family = _FAMILIES[name]
    known = getattr(family, _POINTS[method]) if method in _POINTS else name in MOMENTS
    counts = name in DISCRETE and _POINTS.get(method) == "quantile"
    if not known or suits_a_table(args, dear=counts):
        return tabulate_library(original, args, {})

    def formula(*values: Any) -> Any:
        return _formula(name, method, *values, *[1.0] * (name in DISCRETE))

    # A count has no last bits, and the ties inside its search are settled like any others.
    return item_by_item(formula, *args) if counts else as_scipy(formula, original, *args)


def _draws(
    distribution: Any, /, *args: Any, size: Any = None, random_state: Any = None, **kwargs: Any
) -> Any:
    """SciPy too scales a standard draw."""
    given = [numbers(value) for value in _parameters(distribution, *args, **kwargs)]
    if distribution.name in DISCRETE or holds_traced(given[:-2], size, random_state):
        needed = given if distribution.name in DISCRETE else given[:-2]
        refuse_all(f"scipy.stats.{distribution.name}.rvs needs real values", needed, size, random_state)
    *shapes, loc, scale = given
    current().note_effect()
    require(scale >= 0, "Domain error in arguments: the scale is negative")
    size = common_shape(*given) if size is None else size
    return distribution.rvs(*shapes, size=size, random_state=random_state) * scale + loc


def _method(distribution: Any, method: str, frozen: list[Any], /, *args: Any, **kwargs: Any) -> Any:
    """`frozen` has the parameters of a frozen distribution, and is otherwise empty."""
    if method == "rvs":
        options = dict(zip(("size", "random_state"), args, strict=False)) if frozen else {}
        return _draws(distribution, *(frozen or args), **options, **kwargs)
    point = "confidence" if method == "interval" else "q" if method in ("ppf", "isf") else "x"
    point = "k" if point == "x" and distribution.name in DISCRETE else point
    leading = () if method in (*_SUMMARIES, "median") else (point,)
    if frozen and point in kwargs:
        args = (kwargs.pop(point),)
    given = _parameters(distribution, *args, *frozen, leading=leading, **kwargs)
    if method == "median":
        return _value(distribution, "ppf", 0.5, *given)
    if method == "interval":
        level = numbers(given[0])
        require(~((level < 0) | (level > 1)), "the confidence must be between 0 and 1")
        return tuple(_value(distribution, "ppf", end / 2, *given[1:]) for end in (1.0 - level, 1.0 + level))
    return _value(distribution, method, *given)


class Frozen(Recorded):
    """A frozen distribution with a traced parameter."""

    __slots__ = ("_methods", "_type")

    def __init__(self, plain_type: type, methods: dict[str, TracedMethod]) -> None:
        self._type, self._methods = plain_type, methods

    def plain_type(self) -> type:
        return self._type

    def operands(self) -> tuple[Operand, ...]:
        return tuple(operands_within([(method.args, method.keywords) for method in self._methods.values()]))

    def __getattr__(self, name: str) -> Any:
        return self._methods.get(name) or self.refuse(f".{name} of a distribution needs real values")


def _frozen(distribution: Any, /, *args: Any, **kwargs: Any) -> Frozen:
    given = _parameters(distribution, *args, **kwargs)
    names = (name for name in _METHODS if hasattr(distribution, name))
    methods = {name: TracedMethod(_method, distribution, name, given) for name in names}
    return Frozen(_frozen_type(distribution, len(given)), methods)


@functools.cache
def _frozen_type(distribution: Any, parameters: int) -> type:
    return type(distribution(*[1] * parameters))


def _joint_normal(method: str, x: Any, mean: Any = None, cov: Any = 1) -> Any:
    x, mean, cov = numbers(x), numbers(0.0 if mean is None else mean), numbers(cov)
    if cov.ndim != 2 or len(cov) < 2 or x.shape[-1:] != cov.shape[:1]:
        refuse_all("scipy.stats.multivariate_normal is traced with a whole covariance matrix", x, mean, cov)
    root = np.linalg.cholesky(cov)
    distance = np.sum(((x - mean) @ np.linalg.inv(root).T) ** 2, axis=-1)
    log = -(distance + len(cov) * np.log(2 * np.pi)) / 2 - np.sum(np.log(np.diagonal(root)))
    return approximate(np.squeeze(log if method == "logpdf" else np.exp(log))[()])


def _frozen_joint_normal(mean: Any = None, cov: Any = 1) -> Frozen:
    methods = {name: TracedMethod(_joint_normal, name, mean=mean, cov=cov) for name in ("pdf", "logpdf")}
    return Frozen(type(sys.modules["scipy.stats"].multivariate_normal()), methods)


def _is_known(distribution: Any) -> bool:
    return is_named_distribution(distribution) and distribution.name in _FAMILIES


def rule_for(function: Any) -> Callable[..., Any] | None:
    if _is_known(function):
        return functools.partial(_frozen, function)
    owner: Any = getattr(function, "__self__", None)
    joint = sys.modules["scipy.stats"].multivariate_normal
    if function in (joint, joint.pdf, joint.logpdf):
        return functools.partial(_joint_normal, function.__name__) if owner else _frozen_joint_normal
    distribution = getattr(owner, "dist", owner)
    if not _is_known(distribution) or function.__name__ not in _METHODS:
        return None
    frozen = [] if distribution is owner else _parameters(distribution, *owner.args, **owner.kwds)
    return functools.partial(_method, distribution, function.__name__, frozen)
