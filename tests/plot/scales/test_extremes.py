import re
import warnings

import numpy as np

import ldk

AWKWARD = [0, -0.0, 1, -1, 0.1, 1e-320, 1e-300, 1e-17, 1e17, 1e300, -1e300, np.nan, np.inf, -np.inf]
MARKS = {
    "path": 2, "step": 2, "fill": 3, "band": 3, "seg": 4, "vline": 1, "hline": 1, "errorbar": 3, "arrow": 4,
    "spike": 2, "bar": 4, "bars": 2, "histogram": 1, "dot": 3, "text": 3,
}  # fmt: skip


def test_awkward_numbers_draw_quietly_and_leave_the_axes_standing():
    rng = np.random.default_rng(6)
    for _ in range(600):
        chart, p = ldk.single(xlog=rng.random() < 0.3, ylog=rng.random() < 0.3)
        mark, length = rng.choice([*MARKS, "heatmap"]), rng.integers(0, 4)
        if mark == "heatmap":
            arguments = [rng.choice(AWKWARD, (2, 2))]
        else:
            arguments = list(rng.choice(AWKWARD, (MARKS[mark], length)))
        with warnings.catch_warnings(action="error"):
            getattr(p, mark)(*arguments)
            svg = chart.to_svg()
        assert not re.search(r'="[^"]*(nan|inf)', svg), (mark, arguments)
        for axis in "xy":
            assert re.search(f'class="{axis}-ticks"[^>]*><text', svg), (mark, arguments)
