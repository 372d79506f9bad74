"""Makes the English tables and the English encoder."""
