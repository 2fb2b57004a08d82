"""An artist's colours, widths and dashes as SVG attributes."""

import functools
from typing import Any

import numpy as np
from matplotlib import colors

from ldk.live.artists.placeholders import Unread, actual, actual_shares, in_use, is_traced
from ldk.plot.scene import Attributes
from ldk.plot.values import choose, item_of, join, take

# Pixels to one of matplotlib's points, for lines. It makes its usual line about as thick as ours.
LINE_SCALE = 1.8
_DIGITS = np.array([f"{level:02x}" for level in range(256)])


@functools.lru_cache(maxsize=4096)
def _hex(red: float, green: float, blue: float) -> str:
    return str(colors.to_hex((red, green, blue)))


def shared(values: Any) -> Any:
    """The one value that all items have, or else the array."""
    return values[0] if len(set(values)) == 1 else np.array(values)


def paint(name: str, color: Any, alpha: float | None = None) -> Attributes:
    """The "fill" or "stroke" for a colour, or for one colour of each item."""
    table = colors.to_rgba_array(color, alpha)
    if in_use.get() and is_traced(moving := actual_shares(table[0] if len(table) == 1 else table.T)):
        digits = (take(_DIGITS, np.rint(255 * channel).astype(int)) for channel in moving[:3])
        return {name: np.where(moving[3] > 0, join("#", *digits), "none"), f"{name}-opacity": moving[3]}
    rows = table.tolist() or [[0, 0, 0, 0]]
    return {
        name: shared([_hex(*row[:3]) if row[3] else "none" for row in rows]),
        f"{name}-opacity": shared([row[3] for row in rows]),
    }


def dashes(pattern: Any) -> str:
    """From matplotlib's offset and lengths."""
    lengths = () if pattern[1] is None else pattern[1]
    return ",".join(f"{LINE_SCALE * float(actual(length)):.3g}" for length in lengths) or "none"


def stroke(color: Any, width: Any, pattern: Any, alpha: float | None = None) -> Attributes:
    return paint("stroke", color, alpha) | {
        "stroke-width": LINE_SCALE * actual(width),
        "stroke-dasharray": dashes(pattern),
    }


def patch_style(patch: Any) -> Attributes:
    edge = stroke(patch.get_edgecolor(), patch.get_linewidth(), patch._dash_pattern)
    return paint("fill", patch.get_facecolor()) | edge


def collection_style(collection: Any, count: int, values: Any = None) -> Attributes:
    """For `count` items, which take its styles in turn. `values` replace those that it maps to colours."""
    style = paint("fill", collection.get_facecolor()) | paint("stroke", collection.get_edgecolor())
    if collection.get_array() is not None:
        collection._set_mappable_flags()
        values = actual(np.ma.ravel(collection.get_array())) if values is None else values
        mapped = colors_at(collection, shares(collection, values))
        has_one_color = collection._face_is_mapped and isinstance(collection._edgecolors, str)
        for name in ["fill"] * collection._face_is_mapped + ["stroke"] * (
            collection._edge_is_mapped or has_one_color
        ):
            style[name], style[f"{name}-opacity"] = mapped
    style["stroke-width"] = LINE_SCALE * actual(shared(np.ravel(collection.get_linewidth()).tolist() or [0]))
    style["stroke-dasharray"] = shared(
        [dashes(pattern) for pattern in collection.get_linestyle()] or ["none"]
    )
    return {name: cycled(value, count) for name, value in style.items()}


def cycled(values: Any, count: int) -> Any:
    if not np.ndim(values) or len(values) == count:
        return values
    return values[np.arange(count) % len(values)] if len(values) else np.nan


def style_at(style: Attributes, index: int) -> Attributes:
    return {name: item_of(value, index) for name, value in style.items()}


def widened(low: Any, high: Any, share: float, tiny: float = 1e-15) -> tuple[Any, Any]:
    """matplotlib's way to give a range some length."""
    size = np.maximum(abs(low), abs(high))
    empty, flat = ~np.isfinite(size) | (size < 1e-280), high - low <= size * tiny
    room = choose(flat, share * size, 0.0)
    return choose(empty, -share, low - room), choose(empty, share, high + room)


def color_range(mappable: Any) -> tuple[Any, Any]:
    low, high = actual(mappable.norm.vmin), actual(mappable.norm.vmax)
    return widened(low, high, 0.1) if mappable.colorbar else (low, high)


def shares(mappable: Any, values: Any) -> Any:
    """How far along the colour map values are. `values` have been through `actual`."""
    norm = mappable.norm
    if type(norm) in (colors.Normalize, colors.CenteredNorm, colors.LogNorm):
        low, high = color_range(mappable)
        if type(norm) is colors.LogNorm:
            values, low, high = np.log(np.where(values > 0, values, np.nan)), np.log(low), np.log(high)
        found = np.where(high > low, (values - low) / (high - low), 0 * values)
    elif type(norm) is colors.NoNorm:
        found = (values + 0.5) / mappable.cmap.N
    else:
        found = norm(np.ma.masked_invalid(values))
        found = actual((found + 0.5) / mappable.cmap.N if found.dtype.kind == "i" else found)
    return np.clip(found, 0, 1) if norm.clip else found


def colors_at(mappable: Any, share: Any) -> tuple[Any, Any]:
    """The colours and opacities that far along its colour map."""
    scheme, alpha = mappable.cmap, mappable.get_alpha()
    if np.ndim(alpha) or is_traced(actual_shares(alpha or 1)):
        raise Unread("a colour map with an opacity that moves, or differs by value")
    count = scheme.N
    table = np.vstack([scheme.get_under(), scheme(np.arange(count)), scheme.get_over(), scheme.get_bad()])
    if alpha is not None:
        table[:, 3] = np.where(table[:, 3] > 0, alpha, 0)
    # The offset keeps round shares off the boundaries, where the last bit would pick the colour.
    step = np.where(share > 1 + 1e-9, count, np.minimum(np.floor(share * count + 1e-7), count - 1))
    place = np.where(np.isnan(share), count + 2, np.fmax(step, -1) + 1).astype(int)
    color, _ = paint("fill", table).values()
    opacity = shared(table[table[:, 3] > 0, 3].tolist())
    return take(np.broadcast_to(color, len(table)), place), (
        take(table[:, 3], place) if np.ndim(opacity) else opacity
    )
