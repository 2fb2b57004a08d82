"""The common commands of siunitx, with its default settings. Each is put back as plainer TeX."""

import re
from collections.abc import Callable

from ldk.markdown.maths.tex import Reader, join
from ldk.markdown.maths.typesetter import FormulaError


def _table(text: str) -> dict[str, str]:
    """From `name=symbol`, or from a name that is its own symbol."""
    return {f"\\{entry.partition('=')[0]}": entry.rpartition("=")[2] for entry in text.split()}


_PREFIXES = _table(r"""
    yocto=y zepto=z atto=a femto=f pico=p nano=n micro=\mu{} milli=m centi=c deci=d deca=da deka=da hecto=h
    kilo=k mega=M giga=G tera=T peta=P exa=E zetta=Z yotta=Y kibi=Ki mebi=Mi gibi=Gi
""")
_UNITS = _table(r"""
    metre=m meter=m gram=g kilogram=kg second=s ampere=A kelvin=K mole=mol candela=cd becquerel=Bq coulomb=C
    degreeCelsius={}^\circ{}C celsius={}^\circ{}C farad=F gray=Gy hertz=Hz henry=H joule=J katal=kat lumen=lm
    lux=lx newton=N ohm=\Omega{} pascal=Pa radian=rad siemens=S sievert=Sv steradian=sr tesla=T volt=V watt=W
    weber=Wb astronomicalunit=au bel=B dalton=Da day=d decibel=dB degree={}^\circ{} electronvolt=eV hectare=ha
    hour=h litre=L liter=L arcminute={}' arcsecond={}'' minute=min neper=Np tonne=t percent=\% bar barn=b
    angstrom=\text{\AA} atomicmassunit=u bit byte=B mmHg um=\mu{}m us=\mu{}s ug=\mu{}g uA=\mu{}A uF=\mu{}F
    uL=\mu{}L kohm=k\Omega{} Mohm=M\Omega{} fm pm nm mm cm dm m km mg g kg fs ps ns ms s mol mmol mA A kA mL L
    Hz kHz MHz GHz THz N kN Pa kPa MPa GPa mV V kV mW W kW MW GW J kJ meV eV keV MeV GeV TeV kWh F pF nF K dB
""")
_BEFORE = {"\\square": "2", "\\cubic": "3"}
_AFTER = {"\\squared": "2", "\\cubed": "3"}
_NUMBER = re.compile(r"([<>]?[+-]?)(\d*)(?:[.,](\d*))?(\(\d+\))?(?:[eEdD]([+-]?\d+))?")


def _number(text: str) -> str:
    text = text.replace("+-", "\\pm")
    match = _NUMBER.fullmatch(text.replace(" ", ""))
    if not match:
        value, sign, error = text.partition("\\pm")
        error, _, exponent = error.lower().partition("e") if sign else ("", "", "")
        pair = rf"{value and _number(value)}\pm {_number(error)}" if sign else text
        return rf"({pair})\times 10^{{{exponent}}}" if exponent else pair
    sign, whole, decimals, error, exponent = match.groups("")
    # Digits are grouped in threes from five on.
    if len(whole) > 4:
        whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", r"\\,", whole)
    if len(decimals) > 4:
        decimals = re.sub(r"(\d{3})(?=\d)", r"\1\\,", decimals)
    digits = (f"{whole or 0}.{decimals}" if decimals else whole) + error
    power = exponent and f"10^{{{int(exponent)}}}"
    return sign + "\\times ".join(filter(None, (digits, power)))


def _unit(tokens: list[str]) -> str:
    if not all(token[0] == "\\" or token.isspace() for token in tokens) and not (
        {"\\per", "\\tothe", "\\raiseto", "\\of", *_BEFORE, *_AFTER} & {*tokens}
    ):
        spelt = {**_PREFIXES, **_UNITS, ".": "\\,", "~": "\\,"}
        # A full stop joins units, except inside a power such as ^{0.5}.
        points = {i for i in range(1, len(tokens) - 1) if (tokens[i - 1] + tokens[i + 1]).isdigit()}
        parts = [token if i in points else spelt.get(token, token) for i, token in enumerate(tokens)]
        return rf"\mathrm{{{join(parts)}}}"
    reader = Reader(tokens)
    factors: list[list[str]] = []  # each has its symbol, the sign of its power, and its power
    prefix = sign = power = ""
    while reader.peek():
        reader.skip_spaces()
        token = reader.take()
        if token == "\\per":
            sign = "-"
        elif token in _BEFORE or token == "\\raiseto":
            power = _BEFORE.get(token) or reader.word()
        elif token in _PREFIXES:
            prefix = _PREFIXES[token]
        elif token in (*_AFTER, "\\tothe", "^", "\\of") and not factors:
            raise FormulaError(f"{token} must follow a unit")
        elif token in (*_AFTER, "\\tothe", "^"):
            factors[-1][2] = _AFTER.get(token) or reader.word()
        elif token == "\\of":
            factors[-1][0] += f"_{{{reader.word()}}}"
        elif token not in (".", "~"):
            while token.isalpha() and reader.peek().isalpha():
                token += reader.word()
            factors.append([f"{prefix}{_UNITS.get(token, token)}", sign, power])
            prefix = sign = power = ""
    powers = (f"{symbol}^{{{s}{p or 1}}}" if s or p else symbol for symbol, s, p in factors)
    return "\\mathrm{" + "\\,".join(powers) + "}" if factors else prefix


def _command(count: int, *, has_unit: bool, between: str = " to ") -> Callable[[Reader], str]:
    def command(reader: Reader) -> str:
        reader.optional()
        numbers = [_number(each.strip()) for _ in range(count) for each in join(reader.argument()).split(";")]
        unit = _unit(reader.argument()) if has_unit else ""
        space = "\\," if unit and not unit.endswith(("\\circ{}}", "'}")) else ""
        *others, last = [f"{number}{space}{unit}" for number in numbers] or [unit]
        return "{" + "\\text{, }".join(others) + (rf"\text{{{between}}}" if others else "") + last + "}"

    return command


def _angle(reader: Reader) -> str:
    reader.optional()
    parts = zip(reader.word().split(";"), ("^\\circ ", "'", "''"), strict=False)
    return "".join(f"{{{_number(part)}}}{mark}" for part, mark in parts if part)


def _quantity(reader: Reader) -> str:
    """The physics package has a \\qty too, which takes no unit."""
    options = reader.optional()
    first = reader.argument() if reader.peek() == "{" else None
    is_ours = first is not None and reader.peek() == "{"
    reader.put_back([] if first is None else ["{", *first, "}"])
    reader.put_back([] if options is None else ["[", *options, "]"])
    return "\\SI" if is_ours else "\\quantity"


COMMANDS: dict[str, Callable[[Reader], str]] = {
    "num": _command(1, has_unit=False),
    "si unit": _command(0, has_unit=True),
    "SI": _command(1, has_unit=True),
    "qty": _quantity,
    "numrange": _command(2, has_unit=False),
    "SIrange qtyrange": _command(2, has_unit=True),
    "numlist": _command(1, has_unit=False, between=" and "),
    "SIlist qtylist": _command(1, has_unit=True, between=" and "),
    "ang": _angle,
}
