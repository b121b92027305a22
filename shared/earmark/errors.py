"""Failures that a person can act on."""


class EarmarkError(Exception):
    """Its text is one line that names the cause, fit to show to a listener or an operator."""
