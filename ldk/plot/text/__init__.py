"""Text, numbers and maths, measured from the embedded font and set as SVG. Start at label.py."""
