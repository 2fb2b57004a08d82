"""The dialect's syntax as markdown-it-py rules. `parser` shows which rule is tried when."""
