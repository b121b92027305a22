"""Answers with no key: the paper's own sentences."""
