"""What Earmark counts. Every attribute is one of a few codes, and never an id or text."""

from opentelemetry.metrics import get_meter

from earmark.events import Done
from earmark.providers.base import Usage
from earmark.vendors import Vendor

meter = get_meter("earmark")

_questions = meter.create_counter("earmark.questions", "{question}", "Questions that ended.")
_stops = meter.create_counter("earmark.check.stops", "{reply}", "Replies that a check stopped.")
_first_sentence = meter.create_histogram(
    "earmark.answer.first_sentence",
    "s",
    "From a worker taking a question to its first checked sentence.",
    explicit_bucket_boundaries_advisory=[0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10, 20],
)
_batches = meter.create_counter("earmark.cleaning.batches", "{batch}", "Batches sent for cleaning.")
_tokens = meter.create_counter("earmark.tokens", "{token}", "Tokens that text models used.")
_clips = meter.create_counter("earmark.audio.requests", "{request}", "Requests for a clip.")


def count_question(done: Done) -> None:
    _questions.add(1, {"outcome": done.outcome, "reason": done.reason or "none"})


def count_stop(rule: str) -> None:
    _stops.add(1, {"rule": rule})


def time_first_sentence(seconds: float, provider: str) -> None:
    _first_sentence.record(seconds, {"provider": provider})


def count_batch(*, fell_back: bool) -> None:
    _batches.add(1, {"result": "fell_back" if fell_back else "cleaned"})


def count_tokens(vendor: Vendor, usage: Usage) -> None:
    """The three types do not overlap, so `cached` over all input is the prompt cache's hit rate."""
    about = {"provider": vendor.name, "model": vendor.model}
    _tokens.add(usage.input_tokens - usage.cached_tokens, about | {"type": "input"})
    _tokens.add(usage.cached_tokens, about | {"type": "cached"})
    _tokens.add(usage.output_tokens, about | {"type": "output"})


def count_clip(*, cached: bool) -> None:
    _clips.add(1, {"cache": "hit" if cached else "miss"})
