"""Joins, their evaluation, bounds and search. Nothing here knows NumPy's API or Python's syntax.

Start at `nodes.py`, then `joins.py`.
"""
