"""Speaks, listens and makes audiobooks."""
