"""Writing blocks and inline text as a slide's HTML. `handlers` shows which function writes what."""
