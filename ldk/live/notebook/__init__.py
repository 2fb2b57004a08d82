"""Figures and Jupyter. `output.py` shows a figure, with working sliders, under a notebook's cell."""
