"""Answers questions with sentences checked against the paper."""
