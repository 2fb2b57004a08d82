"""Figures with controls, and their compilation to tables."""
