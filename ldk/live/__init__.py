"""Figures with controls, and their compilation to tables.

Authors use `decorator.py`, `controls.py` and `table.py`. Start at `figure.py`, then `compile/compiler.py`.
"""
