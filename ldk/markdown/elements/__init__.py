"""The HTML of each kind of block or inline. Start at `handlers.py`, which lists them."""
