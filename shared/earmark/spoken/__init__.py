"""Turns printed text into the words that a person would say, for narration and for answers."""

from earmark.spoken.form import spoken_form

__all__ = ["spoken_form"]
