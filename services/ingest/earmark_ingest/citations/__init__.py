"""Takes citations and footnote marks out of a sentence, and leaves it grammatical."""

from earmark_ingest.citations.removal import Citations

__all__ = ["Citations"]
