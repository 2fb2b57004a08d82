"""From a figure to its document: sweep, budget, packing and verification. Start at `compiler.py`."""
