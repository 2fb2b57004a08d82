"""The syntax, as rules for markdown-it. Start at `parser.py`, which lists them."""
