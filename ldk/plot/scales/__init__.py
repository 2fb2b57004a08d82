"""From data to pixels. Start at axis.py: an axis fits a domain, and asks its scale for the ticks."""
