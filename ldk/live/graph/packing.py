"""Packs a table without loss: differenced, split into byte planes, deflated. tables.js unpacks it."""

import base64
import json
import zlib
from typing import Any

import numpy as np

from ldk.live.graph.nodes import Row, items_of

ESTIMATE_MARGIN = 1.25
"""How far past the budget an estimate from a sample must be, for a figure to be refused on it."""

_MOST_PLAIN_BYTES = 200
_SCALES = (1, 10, 20, 100, 10**3, 10**4, 10**5, 10**6, 10**7, 10**8, 10**9)
_LARGEST_UNITS = 2**48
_SAMPLE = 1024
_MOST_DIFFERENCES = 3
_LAGS_TRIED_IN_A_LARGE_TABLE = range(1, 65)


def to_json(value: Any) -> str:
    """Safe inside a script element."""
    return (
        json.dumps(value, separators=(",", ":"), allow_nan=False)
        .replace("<", "\\u003c")
        .replace(">", "\\u003e")
        .replace("&", "\\u0026")
    )


def plain_items(row: Row) -> list[Any] | None:
    """As a JSON array, if JSON can hold it."""
    if isinstance(row, tuple):
        return list(row)
    items = items_of(row)
    if not np.isfinite(items).all():
        return None
    return [
        int(item) if item.is_integer() and abs(item) < 1e15 and str(item) != "-0.0" else item
        for item in items.tolist()
    ]


class Blobs:
    def __init__(self) -> None:
        self.texts: list[str] = []

    def add(self, content: bytes) -> int:
        self.texts.append(
            base64.b64encode(zlib.compress(content, 9 if len(content) < 10_000 else 5)).decode()
        )
        return len(self.texts) - 1

    def pack_json(self, items: list[Any]) -> Any:
        text = to_json(items)
        return items if len(text) <= _MOST_PLAIN_BYTES else {"blob": self.add(text.encode())}

    def pack(self, row: Row, width: int) -> Any:
        """`width` is the length of the table's rows, where neighbours are likely alike."""
        if isinstance(row, tuple):
            return self.pack_json(list(row))
        if (
            len(row) < 8 * 50
            and (items := plain_items(row)) is not None
            and len(to_json(items)) <= _MOST_PLAIN_BYTES
        ):
            return items
        content, layout = _encode(items_of(row), width)
        return {"blob": self.add(content), **layout}

    def size_of(self, table: Any) -> int:
        return len(to_json(table)) + (len(self.texts[table["blob"]]) if isinstance(table, dict) else 0)


def packed_size(items: np.ndarray, width: int) -> int:
    return len(zlib.compress(_encode(items, width)[0], 6)) * 4 // 3


def _planes(words: np.ndarray, count: int) -> bytes:
    return np.ascontiguousarray(words).view(np.uint8).reshape(-1, 8)[:, :count].T.tobytes()


def _scale_of(finite: np.ndarray) -> int | None:
    """The least scale at which all values are whole, as they are after rounding."""
    largest = np.abs(finite).max(initial=0)
    for scale in _SCALES:
        if largest < _LARGEST_UNITS / scale and all(
            (np.rint(part * scale) / scale == part).all() for part in (finite[:64], finite)
        ):
            return scale
    return None


def _difference(units: np.ndarray, lag: int) -> np.ndarray:
    return np.concatenate([units[:lag], units[lag:] - units[:-lag]])


def _best_lag(units: np.ndarray, width: int) -> int | None:
    lags = {1, width, *(_LAGS_TRIED_IN_A_LARGE_TABLE if len(units) > 20_000 else ())}
    places = np.unique(np.linspace(0, len(units) - 1, min(len(units), _SAMPLE)).astype(np.intp))

    def bits(lag: int) -> float:
        before = np.where(places >= lag, units[places - min(lag, len(units))], 0) if lag else 0
        return float(np.log2(1 + np.abs(units[places] - before)).mean())

    least, best = min(((bits(lag), lag) for lag in lags if 0 < lag < len(units)), default=(np.inf, 0))
    return best if least < bits(0) - 0.02 else None


def _encode(items: np.ndarray, width: int) -> tuple[bytes, dict[str, Any]]:
    finite = np.isfinite(items)
    scale = _scale_of(items[finite])
    if scale is None:
        return _planes(items.astype("<f8"), 8), {"planes": 8}
    holes = np.select(
        [np.isnan(items), items == np.inf, items == -np.inf, np.signbit(items) & (items == 0)], [1, 2, 3, 4]
    )
    latest_finite = np.maximum.accumulate(np.where(finite, np.arange(len(items)), 0))
    units = np.rint(np.where(finite, items, 0)[latest_finite] * scale).astype("<i8")
    lags: list[int] = []
    while len(lags) < _MOST_DIFFERENCES and len(units) and (lag := _best_lag(units, width)):
        units = _difference(units, lag)
        lags.append(lag)
    folded = (units << 1) ^ (units >> 63)
    planes = max(1, (int(folded.max(initial=0)).bit_length() + 7) // 8)
    layout: dict[str, Any] = {"planes": planes, "scale": scale, "lags": lags}
    if not holes.any():
        return _planes(folded, planes), layout
    return _planes(folded, planes) + holes.astype(np.uint8).tobytes(), {**layout, "holes": 1}
