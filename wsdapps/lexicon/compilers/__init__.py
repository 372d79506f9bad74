"""Turn wordnets and tables into the stores that the package reads."""
