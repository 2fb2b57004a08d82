"""Running a deck's cells, and knowing what their results rest on. Start at `python/engine.py`."""
