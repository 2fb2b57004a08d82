"""From a deck file to slides of HTML. `ldk.markdown.deck.parse_deck` is the way in."""
