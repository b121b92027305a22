"""The `ask.answer` span, and what is counted and logged of each answer."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from opentelemetry.trace import StatusCode
from opentelemetry.util.types import AttributeValue

from earmark import metrics, telemetry
from earmark.settings import Settings
from earmark_answer.asked import Asked
from earmark_answer.record import Record

log = logging.getLogger(__name__)

SPAN = "ask.answer"


@contextmanager
def traced(asked: Asked, settings: Settings, paper_id: str | None = None) -> Iterator[Record]:
    """Gives the record for the pipeline to fill, and describes it once the answer has ended."""
    record = Record()
    with telemetry.span(SPAN) as span:
        try:
            yield record
        finally:
            if span.is_recording():
                span.set_attributes(describe(asked, record, settings, paper_id))
            if _outcome(record) == "error":
                span.set_status(StatusCode.ERROR)
            for rule in _stopping_rules(record):
                metrics.count_stop(rule)
            if record.first_sentence_seconds is not None:
                metrics.time_first_sentence(record.first_sentence_seconds, record.provider)
            why = f" ({record.done.reason})" if record.done and record.done.reason else ""
            log.info("The question ended as %s%s", _outcome(record), why)


def describe(
    asked: Asked, record: Record, settings: Settings, paper_id: str | None = None
) -> dict[str, AttributeValue]:
    """Confident AI takes inputs, outputs, context and metadata as JSON in a string."""
    usage = record.usage
    metadata = {"prompt_hash": record.prompt_hash, "outcome": _outcome(record)}
    attributes: dict[str, AttributeValue | None] = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": "anthropic" if record.provider == "claude" else record.provider,
        "gen_ai.conversation.id": paper_id,
        "confident.span.type": "llm" if record.attempts else "custom",
        "confident.span.metadata": json.dumps(metadata),
        "confident.trace.name": "ask",
        "confident.trace.thread_id": paper_id,
        "confident.trace.tags": [record.provider, asked.lang, _outcome(record)],
        "earmark.question_id": asked.id,
        "earmark.lang": asked.lang,
        "earmark.history_turns": len(asked.history),
        "earmark.outcome": _outcome(record),
        "earmark.reason": record.done.reason if record.done else None,
        "earmark.stopped_by": _stopping_rules(record) or None,
        "earmark.sentences": len(record.sentences),
        "earmark.first_sentence_seconds": record.first_sentence_seconds,
    }
    if record.attempts:
        attributes |= {
            "gen_ai.request.model": record.model,
            "gen_ai.request.max_tokens": record.attempts[0].prompt.max_tokens,
            "gen_ai.response.time_to_first_chunk": record.first_token_seconds,
            "gen_ai.usage.input_tokens": usage.input_tokens,
            "gen_ai.usage.output_tokens": usage.output_tokens,
            "gen_ai.usage.cache_read.input_tokens": usage.cached_tokens,
        }
    if settings.trace_content:
        # Only sentences that passed the check: never the model's raw reply.
        said = " ".join(sentence.text for sentence in record.sentences)
        output = said or (record.done.message if record.done else "")
        grounding = [passage.text for passage in record.grounding]
        # Earmark's own lines, for a command or a refusal, are not answers to score.
        collection = settings.trace_metric_collection if said else ""
        attributes |= {
            "confident.span.input": json.dumps(asked.text),
            "confident.span.output": json.dumps(output),
            "confident.span.retrieval_context": json.dumps(grounding),
            "confident.span.metric_collection": collection or None,
            "confident.trace.input": json.dumps(asked.text),
            "confident.trace.output": json.dumps(output),
        }
    return {name: value for name, value in attributes.items() if value is not None}


def _outcome(record: Record) -> str:
    return record.done.outcome if record.done else "error"


def _stopping_rules(record: Record) -> list[str]:
    return [attempt.failure.rule for attempt in record.attempts if attempt.failure]
