"""Runs a deck's Python in a process of its own, so that no deck sees another's modules or state."""
