"""One command for each learned file in lexicons/; docs/training.md gives the order."""
