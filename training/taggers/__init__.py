"""Makes the part-of-speech taggers of the published methods."""
