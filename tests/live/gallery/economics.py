from dataclasses import dataclass

import numpy as np

import ldk
from ldk import C


@ldk.figure(
    demand=ldk.slider(5, 20, step=0.1, value=12),
    slope=ldk.slider(0.2, 3, step=0.01, value=1),
    cost=ldk.slider(0, 8, step=0.05, value=2),
    tax=ldk.slider(0, 6, step=0.05, value=1),
)
def tax_wedge(demand, slope, cost, tax):
    quantity = max(0, (demand - cost - tax) / (slope + 1))
    free = max(0, (demand - cost) / (slope + 1))
    q = np.linspace(0, max(10, 1.3 * free), 50)
    chart, p = ldk.single(800, 480, ydom=(0, 22))
    p.path(q, demand - slope * q, label="demand")
    p.path(q, cost + q, label="supply")
    if tax > 0 and quantity > 0:
        p.bar(0, quantity, cost + quantity, cost + quantity + tax, label="revenue")
        p.header(f"revenue {tax * quantity:.2f}, loss {tax * (free - quantity) / 2:.2f}")
    elif not quantity:
        p.header(f"no trade: quantity {quantity}")
    else:
        p.header("no tax")
    p.legend()
    return chart


@ldk.figure(
    saving=ldk.slider(0.05, 0.6, step=0.005, value=0.2),
    wear=ldk.slider(0.02, 0.2, step=0.002, value=0.05),
    share=ldk.slider(0.1, 0.7, step=0.005, value=0.3),
    start=ldk.slider(0.1, 10, step=0.1, value=1),
)
def solow(saving, wear, share, start):
    k = np.zeros(120)
    k[0] = start
    for t in range(119):
        k[t + 1] = k[t] + saving * k[t] ** share - wear * k[t]
    steady = (saving / wear) ** (1 / (1 - share))
    chart, p = ldk.single(800, 480, xlab="year")
    p.path(np.arange(120), k)
    p.hline(steady, stroke_dasharray="4 4")
    p.header(f"steady state {steady:,.1f}; growth now {np.diff(np.log(k))[0]:+.1%}")
    return chart


BRACKETS = np.array([0, 10_000, 40_000, 90_000, 200_000])


def tax_due(income, low, high):
    rates = np.array([0, low, (low + high) / 2, high])
    return np.interp(income, BRACKETS, np.concatenate([[0], np.cumsum(rates * np.diff(BRACKETS))]))


@ldk.figure(
    low=ldk.slider(0, 0.4, step=0.005, value=0.15),
    high=ldk.slider(0.2, 0.7, step=0.005, value=0.45),
    income=ldk.slider(1000, 200_000, step=500, value=50_000),
    publish=["BRACKETS"],
)
def income_tax(low, high, income):
    grid = np.linspace(1, 200_000, 200)
    chart, p = ldk.single(800, 480, xfmt=lambda v: f"{v / 1000:g}k", yfmt=lambda v: f"{v:.0%}")
    p.path(grid, tax_due(grid, low, high) / grid)
    p.vline(income)
    p.header(f"on {income:,} you pay {tax_due(income, low, high):,.0f}")
    return chart


@ldk.figure(
    price=ldk.slider(60, 140, step=0.1, value=95),
    coupon=ldk.slider(0, 10, step=0.05, value=4),
    years=ldk.slider(1, 30, value=10),
    face=ldk.slider(80, 120, value=100),
)
def bond_yield(price, coupon, years, face):
    def value(rate):
        return coupon * (1 - (1 + rate) ** -years) / rate + face / (1 + rate) ** years

    low, high = -0.61, 1.3
    for _ in range(40):
        middle = (low + high) / 2
        if value(middle) > price:
            low = middle
        else:
            high = middle
    rates = np.linspace(0.001, 0.2, 100)
    chart, p = ldk.single(800, 480)
    p.path(rates, value(rates))
    p.dot(low, price, 6)
    p.header(f"yield {low:.3%} over {years} year{'s' if years != 1 else ''}")
    return chart


@dataclass
class Household:
    income: float
    taste: float

    def bundle(self, price):
        return self.taste * self.income / price, (1 - self.taste) * self.income


@ldk.figure(
    income=ldk.slider(10, 200, value=100),
    taste=ldk.slider(0.05, 0.95, step=0.01, value=0.4),
    price=ldk.slider(0.5, 5, step=0.01, value=2),
)
def consumer_choice(income, taste, price):
    x, y = Household(income, taste).bundle(price)
    utility = x**taste * y ** (1 - taste)
    goods = np.linspace(0, income / price * 1.2, 120)
    chart, p = ldk.single(600, 600, xdom=(0, goods[-1]), ydom=(0, income * 1.2))
    p.seg(0, income, income / price, 0)
    p.path(goods, (utility / goods**taste) ** (1 / (1 - taste)), stroke=C.pink)
    p.dot(x, y, 6)
    p.header(f"x = {round(x, 1)}, y = {round(y)}, price {price}")
    return chart


@ldk.figure(
    stay=ldk.slider(0, 1, step=0.005, value=0.9),
    find=ldk.slider(0, 1, step=0.005, value=0.3),
    employed=ldk.slider(0, 1, step=0.01, value=0.5),
)
def labour_flows(stay, find, employed):
    flows = np.array([[stay, 1 - stay], [find, 1 - find]])
    state, history = np.array([employed, 1 - employed]), []
    for _ in range(30):
        history.append(state)
        state = state @ flows
    history = np.array(history)
    chart, p = ldk.single(800, 480, ydom=(0, 1))
    for column, name in zip(history.T, ["employed", "unemployed"], strict=True):
        p.path(range(30), column, label=f"{name} → {column[-1]:.1%}")
    p.legend()
    return chart


def payoff(spot, strike):
    if spot <= strike:
        return 0.0
    return spot - strike


@ldk.figure(
    strike=ldk.slider(50, 150, step=0.5, value=100),
    width=ldk.slider(1, 40, step=0.5, value=10),
    premium=ldk.slider(0, 10, step=0.05, value=3),
)
def bull_spread(strike, width, premium):
    spots = list(range(40, 200, 2))
    profit = [payoff(s, strike) - payoff(s, strike + width) - premium for s in spots]
    chart, p = ldk.single(800, 480)
    p.path(spots, profit)
    p.header(f"best {max(profit):+.1f}, worst {min(profit):+.1f}, {sum(v > 0 for v in profit)} winning spots")
    return chart


@ldk.figure(
    tail=ldk.slider(1.1, 5, step=0.01, value=2),
    levy=ldk.slider(0, 0.9, step=0.005, value=0.2),
    floor=ldk.slider(0, 3, step=0.01, value=0),
)
def lorenz_curve(tail, levy, floor):
    incomes = (1 - np.linspace(0, 0.99, 100)) ** (-1 / tail)
    incomes[incomes < floor] = floor
    rich = incomes > incomes.mean()
    incomes[rich] -= levy * (incomes[rich] - incomes.mean())
    incomes += 0.1
    shares = np.insert(np.cumsum(np.sort(incomes)) / incomes.sum(), 0, 0)
    people = np.linspace(0, 1, 101)
    chart, p = ldk.single(600, 600)
    p.path(people, shares)
    p.header(f"Gini {1 - 2 * np.trapezoid(shares, people):.3f}, top tenth {np.percentile(incomes, 90):.2f}")
    return chart


TRACED = [tax_wedge, solow, income_tax, bond_yield, consumer_choice, labour_flows, bull_spread, lorenz_curve]
