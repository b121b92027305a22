"""Each module here has a Typer `app`, and imports what is slow only when its command runs."""
