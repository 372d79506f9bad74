"""Text to words with senses: the disambiguator, and what the other two apps share with it."""
