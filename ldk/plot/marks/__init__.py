"""What a panel can draw. mark.py says how a mark is declared, and segments.py has the simplest ones."""
