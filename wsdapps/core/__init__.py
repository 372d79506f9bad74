"""The types that every stage shares. They import nothing else of ours."""
