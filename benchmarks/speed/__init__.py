"""Earmark against its alternatives, each pair in one run. See docs/speed.md."""
