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
    text, error = _ask(provider, lines, lang)
    replies = replies_in(text, len(lines))
    numbered = list(enumerate(lines, 1))
    said = {line: spoken_form(replies[n], lang) for n, line in numbered if n in replies}
    kept = {line.id: reply for line, reply in said.items() if is_faithful(line, reply, lang, lines)}
    unanswered = [line for line in lines if line not in said]
    if error is None or not unanswered:
        return Rewritten(kept)
    if error.cause != "budget" or len(lines) == 1 or not halvings:
        telemetry.report(error)
        return Rewritten(kept, error)
    middle = len(unanswered) // 2
    halves = filter(None, (unanswered[:middle], unanswered[middle:]))
    results = [rewrite(provider, half, lang, halvings - 1) for half in halves]
    for result in results:
        kept |= result.spoken
    return Rewritten(kept, next((result.error for result in results if result.error), None))


def _ask(
    provider: TextProvider, lines: Sequence[Line], lang: Lang
) -> tuple[str, VendorError | None]:
    """Of a reply that breaks off, the lines that it finished."""
    text = ""
    try:
        for part in provider.stream(prompt_for(lines, lang), Event()):
            text += part if isinstance(part, str) else ""
    except VendorError as error:
        return text.rpartition("\n")[0], error
    return text, None
