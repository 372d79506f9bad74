"""Compiling and reading the wordnet store, the Romanian dictionary and glossaries."""
