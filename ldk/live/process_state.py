"""Settings of the whole process that can change a picture, to put back after a figure or to give a worker."""

import decimal
import locale
import os
import random
import sys
import warnings
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any, NamedTuple

State = dict[tuple[str, str], Any]


class _Setting(NamedTuple):
    """Both functions are given the module."""

    read: Callable[[Any], Any]
    write: Callable[[Any, Any], object]


def _set_variables(_: object, variables: dict[str, str]) -> None:
    for name in os.environ.keys() - variables.keys():
        del os.environ[name]
    os.environ.update(variables.items() - os.environ.items())


def _pandas_options(group: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name in dir(group):
        if type(value := getattr(group, name)) is type(group):
            yield from _pandas_options(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _set_pandas_options(pandas: Any, options: dict[str, Any]) -> None:
    for name, value in _changed(options, dict(_pandas_options(pandas.options))).items():
        pandas.set_option(name, value)


def _rc_params(matplotlib: Any) -> dict[str, Any]:
    """Asking for the backend would choose one."""
    return {name: matplotlib.rcParams[name] for name in matplotlib.rcParams if name != "backend"}


def _changed(wanted: dict[str, Any], current: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in wanted.items() if value is not current.get(name)}


_SETTINGS = {
    ("os", "folder"): _Setting(lambda _: os.getcwd(), lambda _, folder: os.chdir(folder)),
    ("os", "variables"): _Setting(lambda _: dict(os.environ), _set_variables),
    ("sys", "path"): _Setting(lambda _: sys.path.copy(), lambda _, path: setattr(sys, "path", path)),
    ("ldk.execute.python.jupyter.kernel", "hooks"): _Setting(
        lambda _: None, lambda kernel, _: kernel.install()
    ),
    ("locale", "locale"): _Setting(
        lambda _: locale.setlocale(locale.LC_ALL), lambda _, name: locale.setlocale(locale.LC_ALL, name)
    ),
    ("decimal", "context"): _Setting(
        lambda _: decimal.getcontext().copy(), lambda _, context: decimal.setcontext(context)
    ),
    ("random", "state"): _Setting(lambda _: random.getstate(), lambda _, to: random.setstate(to)),
    ("numpy.random", "state"): _Setting(
        lambda module: module.get_state(legacy=False), lambda module, to: module.set_state(to)
    ),
    ("numpy", "errors"): _Setting(lambda np: np.geterr(), lambda np, to: np.seterr(**to)),
    ("numpy", "printing"): _Setting(
        lambda np: np.get_printoptions(), lambda np, to: np.set_printoptions(**to)
    ),
    ("pandas", "options"): _Setting(
        lambda pandas: dict(_pandas_options(pandas.options)), _set_pandas_options
    ),
    ("matplotlib", "rcParams"): _Setting(
        _rc_params, lambda matplotlib, to: matplotlib.rcParams.update(_changed(to, _rc_params(matplotlib)))
    ),
}


def capture() -> State:
    """Of the libraries that are loaded."""
    with warnings.catch_warnings(action="ignore"):  # some options are deprecated
        return {
            key: setting.read(sys.modules[key[0]])
            for key, setting in _SETTINGS.items()
            if key[0] in sys.modules
        }


def restore(state: State) -> None:
    with warnings.catch_warnings(action="ignore"):
        for key, value in state.items():
            _SETTINGS[key].write(import_module(key[0]), value)
