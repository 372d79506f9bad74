"""What the encoders have in common: lessons, layers, losses, the loop and the export."""
