"""Lattice to decisions: the published methods, and the default that uses an encoder."""
