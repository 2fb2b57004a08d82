"""Numbers as text, for scalars, arrays and traced values."""

from typing import Any

import numpy as np

from ldk.plot.values import Data, Flags, Floats, Numbers, Text, as_array, choose, format_value, join, replace

NOT_A_NUMBER = "—"


def number_spec(decimals: Numbers, kind: str = "f") -> Any:
    """A format spec such as ".2f". Both arguments may be traced."""
    return join(".", format_value(decimals, ".0f"), kind)


def short_exponent(text: Text) -> Any:
    """3.4e+06 as 3.4e+6."""
    return replace(replace(text, "e+0", "e+"), "e-0", "e-")


def true_minus(number: Text) -> Any:
    return replace(number, "-", "−")


def power_of_ten(digits: Text, exponent: Text) -> Any:
    """10⁻⁶ for the texts "1" and "-6", and 2.5×10⁸ for "2.5" and "8"."""
    for plain, raised in zip("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", strict=True):
        exponent = replace(exponent, plain, raised)
    return join(choose(digits == "1", "10", choose(digits == "-1", "-10", join(digits, "×10"))), exponent)


def pixel_text(*values: float) -> Any:
    """Numbers for an attribute that lists them, such as `viewBox`."""
    return join(*[part for value in values for part in (" ", format_value(value, ".2f"))][1:])


def _away_from_ties(size: Numbers, decimals: Numbers) -> Any:
    """Nudge exact ties upwards, since Python would round them to even.

    In binary a tie at d decimals is an odd multiple of 5^max(-d, 0) / 2^(d+1). So 0.3125 is one, but
    1.005, stored as 1.00499…, is not.
    """
    tie = np.fmod(size * 2.0**decimals / 5.0 ** np.maximum(-decimals, 0), 1) == 0.5
    return choose(tie, size * (1 + 2.0**-52), size)


def _with_sign(value: Floats, digits: Text, is_zero: Flags, plus: str = "") -> Any:
    sign = choose(is_zero, "", choose(value < 0, "-", plus))
    return choose(np.isfinite(value), join(sign, digits), NOT_A_NUMBER)


def _fixed(value: Data, decimals: Numbers, plus: str) -> Any:
    if isinstance(decimals, int | float) and decimals not in range(101):
        raise ValueError(f"decimals must be a whole number from 0 to 100, not {decimals}")
    value, spec = as_array(value)[()], number_spec(decimals)
    with np.errstate(all="ignore"):
        digits = format_value(_away_from_ties(np.abs(value), decimals), spec)
    return _with_sign(value, digits, digits == format_value(0.0, spec), plus)


def fmt(value: Data, decimals: Numbers = 2) -> Any:
    """Fixed decimals, with ties away from zero, no sign on zero, and a dash for NaN or infinity."""
    return _fixed(value, decimals, "")


def signed(value: Data, decimals: Numbers = 2) -> Any:
    """As `fmt`, with a plus on positive numbers."""
    return _fixed(value, decimals, "+")


def smart(value: Data) -> Any:
    """Decimals to suit the size: 123, 12.3, 1.23, 0.004, and exponents from 1e+5 and below 0.001."""
    value = as_array(value)[()]
    size = np.abs(value)
    with np.errstate(all="ignore"):
        decimals = choose(size >= 100, 0, choose(size >= 10, 1, choose((size >= 0.01) | (size == 0), 2, 3)))
        fixed = format_value(_away_from_ties(size, decimals), number_spec(decimals))
        exponent = np.floor(np.log10(size))
        scientific = short_exponent(format_value(_away_from_ties(size, 1 - exponent), ".1e"))
    digits = choose((size >= 1e5) | ((size > 0) & (size < 1e-3)), scientific, fixed)
    return _with_sign(value, digits, size == 0)
