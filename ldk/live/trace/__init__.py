"""Runs a figure on stand-ins for its sliders, and records a graph of elementary joins.

The core is `stand_in.py`, `session.py` and `paths.py`, in that order. It needs neither `numpy/`, which says
what each operation records, nor `python/`, which follows the author's syntax.
"""
