"""From TeX as authors write it to KaTeX's HTML. Start at `macros.py`, then `typesetter.py`."""
