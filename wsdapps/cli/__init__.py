"""The Typer commands. They hold no logic of their own, and import the library only when they run."""
