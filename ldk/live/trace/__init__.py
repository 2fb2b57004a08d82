"""Runs a figure on stand-ins for its sliders and records a graph of elementary joins."""

# Stand-ins and their operations refer to each other; this is the order in which they can load.
from ldk.live.trace import value as value
