import numpy as np

import ldk
from ldk import C


@ldk.figure(
    angle=ldk.slider(5, 170, value=40),
    damping=ldk.slider(0, 1, step=0.005, value=0.1),
    length=ldk.slider(0.5, 4, step=0.01, value=1),
)
def pendulum(angle, damping, length):
    def rate(state):
        theta, omega = state
        return np.array([omega, -9.81 / length * np.sin(theta) - damping * omega])

    dt, state, angles = 0.05, np.array([np.radians(angle), 0.0]), []
    for _ in range(150):
        k1 = rate(state)
        k2 = rate(state + dt / 2 * k1)
        state += dt * k2
        angles.append(state[0])
    chart, p = ldk.single(800, 480, xlab="seconds")
    p.path(np.arange(150) * dt, np.degrees(angles))
    return chart


@ldk.figure(
    speed=ldk.slider(5, 40, step=0.1, value=20),
    angle=ldk.slider(5, 85, step=0.5, value=45),
    bounce=ldk.slider(0, 0.95, step=0.01, value=0.6),
)
def bouncing_ball(speed, angle, bounce):
    x = y = 0.0
    vx, vy = speed * np.cos(np.deg2rad(angle)), speed * np.sin(np.deg2rad(angle))
    xs, ys, bounces = [], [], 0
    for _ in range(200):
        x += vx * 0.04
        y += vy * 0.04
        vy -= 9.81 * 0.04
        if y < 0:
            y, vy = 0.0, -vy * bounce
            bounces += 1
        xs.append(x)
        ys.append(y)
    chart, p = ldk.single(800, 480)
    p.path(xs, ys)
    p.header(f"{bounces:d} bounces, highest at step {int(np.argmax(ys)):03d}")
    return chart


@ldk.figure(
    kelvin=ldk.slider(1000, 12000, step=10, value=5800),
    distance=ldk.slider(0.1, 1000, log=True, stops=300, value=1),
    emissivity=ldk.slider(0.05, 1, step=0.01, value=1),
)
def black_body(kelvin, distance, emissivity):
    h, c, k = 6.626e-34, 2.998e8, 1.381e-23
    nm = np.geomspace(100, 5000, 200)
    radiance = emissivity * 2 * h * c**2 / (nm * 1e-9) ** 5 / np.expm1(h * c / (nm * 1e-9 * k * kelvin))
    radiance /= distance**2
    warmth = min(255, int(255 * 3000 / kelvin))
    chart, p = ldk.single(800, 480, xlog=True)
    p.path(nm, radiance, stroke=f"rgb({warmth}, 80, {255 - warmth})")
    p.header(f"peak {radiance.max():.2e} at {nm[radiance.argmax()]:.0f} nm, {distance:g} units away")
    return chart


@ldk.figure(
    gap=ldk.slider(0.5, 6, step=0.01, value=2),
    wavelength=ldk.slider(0.3, 2, step=0.01, value=1),
    phase=ldk.slider(0, 6.28, step=0.02, play=True),
)
def two_sources(gap, wavelength, phase):
    x, y = np.meshgrid(np.linspace(-5, 5, 15), np.linspace(0, 8, 12))
    wave = sum(np.cos(2 * np.pi * np.hypot(x - s, y) / wavelength - phase) for s in (-gap / 2, gap / 2))
    chart, p = ldk.single(700, 560)
    p.dot(
        x.ravel(), y.ravel(), 1 + 4 * np.abs(wave).ravel(), fill=np.where(wave > 0, C.pink, C.blue).flatten()
    )
    p.header(f"mean intensity of the far row {(wave**2).mean(axis=1)[-1]:.2f}")
    return chart


@ldk.figure(
    focal=ldk.slider(-5, 5, step=0.05, value=2),
    distance=ldk.slider(0, 10, step=0.05, value=5),
    height=ldk.slider(0.1, 2, step=0.01, value=1),
)
def thin_lens(focal, distance, height):
    objects = np.linspace(0, 10, 201)
    image = 1 / (1 / focal - 1 / distance)
    chart, p = ldk.single(800, 480, ydom=(-20, 20))
    p.path(objects, 1 / (1 / focal - 1 / objects))
    p.path(objects, np.sqrt(objects - focal) * np.log(height - 1))
    p.dot(distance, image, 6)
    kind = "real" if 0 < image < np.inf else "virtual" if image < 0 else "no"
    p.header(f"{kind} image at {image:.2f}, {ldk.fmt(-image / distance * height)} tall")
    return chart


@ldk.figure(
    terms=ldk.slider(1, 60, value=5),
    duty=ldk.slider(0.05, 0.95, step=0.005, value=0.5),
    shift=ldk.slider(-1, 1, step=0.005, value=0),
)
def fourier_series(terms, duty, shift):
    t, k = np.linspace(-1, 1, 200), np.arange(1, 61)[:, None]
    weights = 2 * duty * np.sinc(k * duty) * (k <= terms)
    wave = duty + (weights * np.cos(2 * np.pi * k * (t - shift))).sum(axis=0)
    chart, p = ldk.single(800, 480, ydom="fixed")
    p.path(t, wave)
    p.path(t, np.abs((t - shift + 0.5) % 1 - 0.5) < duty / 2 + 1e-4)
    p.header(f"overshoot {wave.max() - 1:.1%}, steepest {np.abs(np.gradient(wave, t)).max():.1f}")
    return chart


@ldk.figure(
    contact=ldk.slider(0.05, 1, step=0.005, value=0.3),
    recovery=ldk.slider(0.02, 0.5, step=0.005, value=0.1),
    lockdown=ldk.slider(0, 150, value=40),
)
def epidemic(contact, recovery, lockdown):
    people = np.empty((3, 150))
    people[:, 0] = 0.999, 0.001, 0
    well, ill, immune = people
    for day in range(1, 150):
        rate = contact / 2 if day > lockdown else contact
        new = rate * well[day - 1] * ill[day - 1]
        well[day] = well[day - 1] - new
        ill[day] = ill[day - 1] + new - recovery * ill[day - 1]
        immune[day] = 1 - well[day] - ill[day]
    peak = np.argmax(ill)
    chart, p = ldk.single(800, 480)
    for row in people:
        p.path(np.arange(150), row)
    p.dot(np.arange(150)[:peak], ill[:peak], 2)
    p.header(f"peak of {ill[peak]:.1%} on day {peak}")
    return chart


TRACED = [pendulum, bouncing_ball, black_body, two_sources, thin_lens, fourier_series, epidemic]
