"""What writing any element needs: steps, labels, addresses and what stays private. Start at `writer.py`."""
