"""From a deck file to slides of HTML. Start at `deck.py`, which runs the steps in order.

`source.py` reads the text, `options/` its front matter and `rules/` its Markdown. `slides/` splits that up,
and `elements/` writes each block with the tools of `html/`. `model.py` is what the site gets back.
"""
