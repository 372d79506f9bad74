"""Running the learned files."""
