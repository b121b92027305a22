"""Bookmarks, and a paper's bookmarks and answers as Markdown."""
