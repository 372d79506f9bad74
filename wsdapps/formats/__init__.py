"""Reading benchmark and pipeline files, and writing results for terminals, programs and people."""
