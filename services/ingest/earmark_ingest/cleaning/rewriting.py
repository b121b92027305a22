"""Sends one batch to a text provider, and keeps only what passes the check."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Event

from earmark import telemetry
from earmark.errors import EarmarkError
from earmark.languages import Lang
from earmark.providers.base import TextProvider
from earmark.spoken import spoken_form
from earmark.vendors import VendorError
from earmark_ingest.cleaning.check import is_faithful
from earmark_ingest.cleaning.prompt import Line, prompt_for, replies_in

_HALVINGS = 2
"""A model that overruns a quarter of a batch is rambling, and smaller calls only cost more."""


@dataclass(frozen=True)
class Rewritten:
    spoken: dict[str, str] = field(default_factory=dict)
    """By sentence id. A sentence that is missing keeps the rules' text."""
    error: EarmarkError | None = None


def rewrite(
    provider: TextProvider, lines: Sequence[Line], lang: Lang, halvings: int = _HALVINGS
) -> Rewritten:
    try:
        parts = provider.stream(prompt_for(lines, lang), Event())
        replies = replies_in("".join(part for part in parts if isinstance(part, str)), len(lines))
    except VendorError as error:
        if error.cause != "budget" or len(lines) == 1 or not halvings:
            telemetry.report(error)
            return Rewritten(error=error)
        middle = len(lines) // 2
        first = rewrite(provider, lines[:middle], lang, halvings - 1)
        second = rewrite(provider, lines[middle:], lang, halvings - 1)
        return Rewritten(first.spoken | second.spoken, first.error or second.error)
    said = {
        line: spoken_form(replies[number], lang)
        for number, line in enumerate(lines, 1)
        if number in replies
    }
    return Rewritten(
        {line.id: text for line, text in said.items() if is_faithful(line, text, lang)}
    )
