"""Figures in loops, lists and branches, as written by someone who thinks in plain Python."""

from collections import namedtuple

import numpy as np

import ldk
from ldk import C, stats


@ldk.figure(
    effect=ldk.slider(0, 2, step=0.01, value=0.5),
    sd=ldk.slider(0.5, 3, step=0.01, value=1),
    n=ldk.slider(2, 200, value=20),
    alpha=ldk.slider(0.001, 0.2, step=0.001, value=0.05),
)
def sample_size(effect, sd, n, alpha):
    sizes = np.arange(2, 201)
    power = stats.pnorm(effect / sd * np.sqrt(sizes) - stats.qnorm(1 - alpha))
    chart, p = ldk.single(800, 400)
    p.path(sizes, power)
    p.dot(n, power[n - 2])
    enough = sizes[power >= 0.8]
    if len(enough) > 0:
        p.header("80%% power needs n = %d" % enough[0])  # noqa: UP031
    else:
        p.header("never enough")
    return chart


@ldk.figure(
    mean=ldk.slider(-2, 2, step=0.01),
    sd=ldk.slider(0.1, 5, step=0.01, value=1),
    level=ldk.slider(0.5, 0.99, step=0.01, value=0.9),
)
def coverage(mean, sd, level):
    rng = np.random.default_rng(3)
    chart, p = ldk.single(800, 400)
    hits = 0
    for i in range(40):
        centre = rng.normal(mean, sd)
        half = stats.qnorm(0.5 + level / 2) * sd
        if centre - half <= mean <= centre + half:
            hits += 1
            p.seg(i, centre - half, i, centre + half, color=C.blue)
        else:
            p.seg(i, centre - half, i, centre + half, color=C.pink, lw=3)
            p.dot(i, centre, 3, color=C.pink)
    p.header(f"{hits} of 40 cover the mean")
    return chart


@ldk.figure(
    speed=ldk.slider(1, 7, step=0.01, value=5),
    angle=ldk.slider(5, 85, step=0.5, value=45),
    drag=ldk.slider(0, 1, step=0.01, value=0.3),
)
def projectile(speed, angle, drag):
    x = y = 0.0
    vx, vy = speed * np.cos(np.radians(angle)), speed * np.sin(np.radians(angle))
    xs, ys = [0], [0]
    for _ in range(150):
        vx -= drag * vx * 0.01
        vy -= (9.81 + drag * vy) * 0.01
        x += vx * 0.01
        y += vy * 0.01
        if y < 0:
            break
        xs.append(x)
        ys.append(y)
    chart, p = ldk.single(800, 400)
    p.path(xs, ys)
    p.header(f"range {x:.2f} m after {len(xs)} steps")
    return chart


@ldk.figure(
    natural=ldk.slider(0.1, 10, step=0.01, value=2),
    damping=ldk.slider(0.01, 2, step=0.01, value=0.2),
    gain=ldk.slider(0.1, 10, step=0.1, value=1),
)
def bode(natural, damping, gain):
    w = np.logspace(-1, 2, 200)
    response = gain / (1 - (w / natural) ** 2 + 2j * damping * w / natural)
    chart = ldk.chart(800, 400)
    chart.panel(w=400, xlog=True).path(w, 20 * np.log10(np.abs(response)))
    chart.panel(left=400, xlog=True).path(w, np.degrees(np.angle(response)))
    return chart


Point = namedtuple("Point", "x y")


@ldk.figure(
    top=ldk.slider(5, 10, step=0.01),
    slope=ldk.slider(0.5, 1.5, step=0.01),
    cost=ldk.slider(0, 4, step=0.01, value=1),
)
def monopoly(top, slope, cost):
    best = Point((top - cost) / (2 * slope), (top + cost) / 2)
    chart, p = ldk.single(
        800, 400, xticks={0: "0", best.x: f"Q* = {best.x:.1f}"}, yticks=[best.y], yfmt=lambda v: f"${v:,.2f}"
    )
    p.path([0, top / slope], [top, 0])
    red = round(255 * cost / 4)
    p.dot(*best, r=3 + 2 * cost, fill=f"#{red:02x}40{255 - red:02x}")
    return chart


TRACED = [sample_size, coverage, projectile, bode, monopoly]
