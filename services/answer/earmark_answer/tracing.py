"""The `ask.answer` span."""

from collections.abc import Iterator
from contextlib import contextmanager

from earmark.settings import Settings
from earmark.telemetry import tracer
from earmark_answer.asked import Asked
from earmark_answer.record import Record


@contextmanager
def traced(asked: Asked, settings: Settings) -> Iterator[Record]:
    """Gives the record for the pipeline to fill, and describes it once the answer has ended."""
    record = Record()
    # An exception's text may hold the question or the paper.
    with tracer.start_as_current_span(
        "ask.answer", record_exception=False, set_status_on_exception=False
    ) as span:
        try:
            yield record
        finally:
            if span.is_recording():
                span.set_attributes(describe(asked, record))


def describe(asked: Asked, record: Record) -> dict[str, str | int | float]:
    attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": record.provider,
        "gen_ai.request.model": record.model,
        "gen_ai.usage.input_tokens": record.usage.input_tokens,
        "gen_ai.usage.output_tokens": record.usage.output_tokens,
        "earmark.lang": asked.lang,
        "earmark.history_turns": len(asked.history),
        "earmark.outcome": record.done and record.done.outcome,
        "earmark.first_sentence_seconds": record.first_sentence_seconds,
    }
    return {
        name: value for name, value in attributes.items() if isinstance(value, str | int | float)
    }
