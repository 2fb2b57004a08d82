"""What surrounds the marks, and the room that it takes. Start at plan.py, which settles the margins."""
