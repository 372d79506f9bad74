"""Makes the Romanian dictionary and the Romanian encoder."""
