"""Asking one question through the same function as the answer worker."""

from earmark.events import Done
from earmark.providers.base import TextProvider
from earmark.settings import Settings
from earmark_answer import models
from earmark_answer.pipeline import answer
from earmark_answer.record import Attempt, Record
from earmark_evals.causes import cause_of
from earmark_evals.runs.records import Given, Reply
from earmark_evals.spending import OverCapError
from earmark_evals.suites.tasks import Task


def warm(settings: Settings) -> None:
    """So that the first question's time is not that of loading a model."""
    models.opened(models.needed(settings)[0], settings.cache_dir).logits("Warm", "up")


def ask(task: Task, provider: TextProvider | None, settings: Settings) -> Given:
    """The record takes each sentence's time as it leaves the pipeline."""
    record = Record()
    try:
        for _ in answer(task.asked, task.paper, provider, settings, record=record):
            pass
    except OverCapError as error:
        record.attempts.pop()
        record.done = Done(outcome="error", reason="spend_cap", message=str(error))
    except Exception as error:
        message = f"Answering failed. {cause_of(error)}"
        record.done = Done(outcome="error", reason="broke", message=message)
    assert record.done
    return Given(
        outcome=record.done.outcome,
        message=record.done.message,
        reason=record.done.reason,
        sentences=record.sentences,
        sources=record.done.sources,
        replies=[_reply(attempt) for attempt in record.attempts],
        grounding=[passage.id for passage in record.grounding],
        input_tokens=record.usage.input_tokens,
        output_tokens=record.usage.output_tokens,
        cached_tokens=record.usage.cached_tokens,
        first_sentence_seconds=record.first_sentence_seconds,
        last_sentence_seconds=record.last_sentence_seconds,
    )


def _reply(attempt: Attempt) -> Reply:
    if attempt.failure is None:
        return Reply(text=attempt.reply)
    return Reply(text=attempt.reply, stopped_by=attempt.failure.rule, detail=attempt.failure.detail)
