"""Results for people and programs: the terminal, the page and exports."""
