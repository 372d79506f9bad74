"""Users' files as text, tables and tagged words."""
