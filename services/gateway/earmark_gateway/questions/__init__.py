"""Asking, and following the answer."""
