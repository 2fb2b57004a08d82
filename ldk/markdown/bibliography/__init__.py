"""Citations and the list of references, through citeproc-py. Start at `listing.py`."""
