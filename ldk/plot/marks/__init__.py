"""The marks, a family to a file. Each checks its arguments at once and draws when the layout is known."""
