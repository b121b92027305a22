"""A paper as an audiobook."""
