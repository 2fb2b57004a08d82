"""matplotlib's figures as charts. It makes the artists, and we read them. Start at `plots.py`.

What `reader.py` does not know raises `Unread`, and `renderer.py` then keeps matplotlib's own drawing.
"""
