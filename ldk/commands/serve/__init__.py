"""`ldk serve`: a preview that follows the author's edits. Start at `run.py`."""
