"""From a folder of decks to a folder of pages. `ldk.site.build.build_site` is the way in."""
