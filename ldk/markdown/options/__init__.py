"""A deck's options: their YAML, the files that share them, and their checks. Start at `metadata.py`."""
