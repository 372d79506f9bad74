"""Scores on the benchmarks, read from their own file formats."""
