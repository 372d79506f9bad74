"""What the entailment checker learns."""
