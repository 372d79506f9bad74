"""Text to lattice, for English and Romanian."""
