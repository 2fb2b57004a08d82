"""What the figures of this lecture have in common."""

from typing import Any

import numpy as np
from drawing import DASHED, RINGED, Array

import ldk
from ldk import C

# Data is grey, the model pink, and what it is compared with blue. What can be dragged is orange.
MODEL, RIVAL, GRABBED = C.pink, C.blue, C.orange
DATA: dict[str, Any] = {"fill": ldk.alpha(C.ink, 0.65), **RINGED}
FIT: dict[str, Any] = {"stroke": MODEL, "stroke_width": 3.5}
OTHER_FIT: dict[str, Any] = {"stroke": RIVAL, "stroke_width": 2.5, "stroke_dasharray": DASHED}
HANDLE: dict[str, Any] = {"fill": GRABBED, **RINGED}
LEVELS: dict[str, Any] = {"color": ldk.alpha(RIVAL, 0.45), "labels": False}


def line_through(x: Array, y: Array) -> tuple[Any, Any]:
    """The intercept and slope of least squares."""
    slope = np.sum((x - x.mean()) * y) / np.sum((x - x.mean()) ** 2)
    return y.mean() - slope * x.mean(), slope
