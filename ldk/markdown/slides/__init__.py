"""Splits a deck's blocks into slides, and writes each. Start at `outline.py`, then `pages.py`."""
