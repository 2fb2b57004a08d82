"""A rule for each family of NumPy's functions. Start at `dispatch.py`, whose table lists them all."""
