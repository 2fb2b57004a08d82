"""The author's syntax, calls and loops, which NumPy does not dispatch.

Start at `rewrite.py`, then `runtime.py` and `calls.py`.
"""
