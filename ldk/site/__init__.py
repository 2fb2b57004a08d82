"""From a deck's slides to its page: styles, fonts, media, index, cache and output. Start at `page.py`."""
