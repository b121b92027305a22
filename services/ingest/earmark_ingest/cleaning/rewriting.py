"""Sends one batch to a text provider, and keeps only what passes the check."""

from collections.abc import Callable, Mapping, Sequence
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

Keep = Callable[[Mapping[str, str]], None]
"""Is given all that has passed so far, each time that the model ends a line."""


@dataclass(frozen=True)
class Rewritten:
    spoken: dict[str, str] = field(default_factory=dict)
    """By sentence id. A sentence that is missing keeps the rules' text."""
    error: EarmarkError | None = None


def rewrite(
    provider: TextProvider,
    lines: Sequence[Line],
    lang: Lang,
    keep: Keep | None = None,
    halvings: int = _HALVINGS,
) -> Rewritten:
    said, error = _ask(provider, lines, lang, keep)
    kept = _faithful(said, lines, lang)
    unanswered = [line for line in lines if line not in said]
    if error is None or not unanswered:
        return Rewritten(kept)
    if error.cause != "budget" or len(lines) == 1 or not halvings:
        telemetry.report(error)
        return Rewritten(kept, error)
    middle = len(unanswered) // 2
    halves = filter(None, (unanswered[:middle], unanswered[middle:]))
    results = [rewrite(provider, half, lang, keep, halvings - 1) for half in halves]
    for result in results:
        kept |= result.spoken
    return Rewritten(kept, next((result.error for result in results if result.error), None))


def _ask(
    provider: TextProvider, lines: Sequence[Line], lang: Lang, keep: Keep | None
) -> tuple[dict[Line, str], VendorError | None]:
    """Of a reply that breaks off, the lines that it finished."""
    text = ""
    finished: dict[Line, str] = {}
    try:
        for part in provider.stream(prompt_for(lines, lang), Event()):
            if not isinstance(part, str):
                continue
            text += part
            if "\n" in part:
                earlier, finished = finished, _replies(text.rpartition("\n")[0], lines)
                if keep and finished != earlier:
                    keep(_faithful(finished, lines, lang))
    except VendorError as error:
        return finished, error
    return _replies(text, lines), None


def _replies(text: str, lines: Sequence[Line]) -> dict[Line, str]:
    replies = replies_in(text, len(lines))
    return {line: replies[number] for number, line in enumerate(lines, 1) if number in replies}


def _faithful(replies: Mapping[Line, str], lines: Sequence[Line], lang: Lang) -> dict[str, str]:
    said = {line: spoken_form(reply, lang) for line, reply in replies.items()}
    return {line.id: text for line, text in said.items() if is_faithful(line, text, lang, lines)}
