"""`ldk export`: decks as PDF and as SVG, made from the pages that the player lays out for printing."""
