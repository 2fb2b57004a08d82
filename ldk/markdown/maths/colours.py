"""xcolor's models, names and mixtures as hexadecimal colours."""

import re

from ldk.markdown.maths.typesetter import FormulaError

Rgb = tuple[float, ...]

_DVIPS = """Apricot FBB982 Aquamarine 00B5BE Bittersweet C04F17 Black 221E1F Blue 2D2F92 BlueGreen 00B3B8
BlueViolet 473992 BrickRed B6321C Brown 792500 BurntOrange F7921D CadetBlue 74729A CarnationPink F282B4
Cerulean 00A2E3 CornflowerBlue 41B0E4 Cyan 00AEEF Dandelion FDBC42 DarkOrchid A4538A Emerald 00A99D
ForestGreen 009B55 Fuchsia 8C368C Goldenrod FFDF42 Gray 949698 Green 00A64F GreenYellow DFE674
JungleGreen 00A99A Lavender F49EC4 LimeGreen 8DC73E Magenta EC008C Mahogany A9341F Maroon AF3235 Melon F89E7B
MidnightBlue 006795 Mulberry A93C93 NavyBlue 006EB8 OliveGreen 3C8031 Orange F58137 OrangeRed ED135A
Orchid AF72B0 Peach F7965A Periwinkle 7977B8 PineGreen 008B72 Plum 92268F ProcessBlue 00B0F0 Purple 99479B
RawSienna 974006 Red ED1B23 RedOrange F26035 RedViolet A1246B Rhodamine EF559F RoyalBlue 0071BC
RoyalPurple 613F99 RubineRed ED017D Salmon F69289 SeaGreen 3FBC9D Sepia 671800 SkyBlue 46C5DD
SpringGreen C6DC67 Tan DA9D76 TealBlue 00AEB3 Thistle D883B7 Turquoise 00B4CE Violet 58429B VioletRed EF58A0
White FFFFFF WildStrawberry EE2967 Yellow FFF200 YellowGreen 98CC70 YellowOrange FAA21A"""
_NAMES = {**dict(re.findall(r"(\w+) (\w+)\s?", _DVIPS)), "rebeccapurple": "663399"}
_MODELS = {"rgb": (3, 1), "RGB": (3, 255), "gray": (1, 1), "cmy": (3, 1), "cmyk": (4, 1)}  # numbers, greatest


def resolve(model: str, value: str, defined: dict[str, str]) -> str:
    if model in ("", "named") and value in ("transparent", "currentColor"):
        return value
    rgb = _from_model(model, value) if model in _MODELS else _mixture(model, value, defined)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in rgb)


def css_rgb(value: str) -> Rgb | None:
    """Channels from 0 to 1 of a CSS name, `#rgb`, `#rrggbb` or `rgb(r, g, b)`."""
    if match := re.fullmatch(r"rgba?\(\s*(\d+)[\s,]+(\d+)[\s,]+(\d+)[\s,/1.0]*\)", value):
        return tuple(min(1, int(channel) / 255) for channel in match.groups())
    import webcolors

    try:
        rgb = webcolors.hex_to_rgb(value) if value.startswith("#") else webcolors.name_to_rgb(value)
    except ValueError:
        return None
    return tuple(channel / 255 for channel in rgb)


def _from_model(model: str, value: str) -> Rgb:
    count, greatest = _MODELS[model]
    parts = value.replace(",", " ").split()
    if len(parts) != count or not all(
        re.fullmatch(r"\d+\.?\d*|\.\d+", p) and float(p) <= greatest for p in parts
    ):
        raise FormulaError(
            f"a colour in the {model} model is {count} numbers from 0 to {greatest}, not {value}"
        )
    numbers = [float(part) / greatest for part in parts]
    if model.startswith("cmy"):
        return tuple(1 - min(1, ink + sum(numbers[3:])) for ink in numbers[:3])
    return tuple(numbers * (3 // count))


def _mixture(model: str, value: str, defined: dict[str, str]) -> Rgb:
    """`red`, `red!30` (with white) or `red!30!blue`."""
    if model not in ("", "named", "HTML"):
        raise FormulaError(f"the colour model {model} is unknown; use HTML, {', '.join(_MODELS)}")
    first, *rest = (part.strip() for part in value.split("!"))
    rgb = _named(first, defined)
    for share, name in zip(rest[::2], [*rest[1::2], "white"], strict=False):
        if not re.fullmatch(r"100|\d\d?(\.\d+)?", share):
            raise FormulaError(f"the colour {value} needs a percentage after its !")
        weight = float(share) / 100
        rgb = tuple(weight * a + (1 - weight) * b for a, b in zip(rgb, _named(name, defined), strict=True))
    return rgb


def _named(name: str, defined: dict[str, str]) -> Rgb:
    value = defined.get(name) or _NAMES.get(name, name)
    rgb = css_rgb(f"#{value}" if re.fullmatch(r"[0-9a-fA-F]{6}", value) else value)
    if rgb is None:
        raise FormulaError(
            f"the colour {name} is unknown; use a CSS or xcolor name, #rrggbb or \\definecolor"
        )
    return rgb
