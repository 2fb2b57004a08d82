"""Tables in place of joins, for what cannot be traced or is too heavy. Start at `tabulate.py`."""
