"""Turns a file into a script."""
