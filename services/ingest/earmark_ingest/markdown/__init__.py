"""Markdown files."""

from earmark_ingest.markdown.reader import read_markdown

__all__ = ["read_markdown"]
