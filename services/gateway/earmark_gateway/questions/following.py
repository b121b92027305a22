"""A question's events in order, none lost and none doubled."""

import time
from collections.abc import AsyncGenerator

from fastapi.concurrency import run_in_threadpool

from earmark import bus
from earmark.events import EVENT, Done, Event, Question
from earmark.runtime import Runtime
from earmark.store import questions
from earmark.store.tables import QuestionRow
from earmark_gateway.state import Gateway

Numbered = tuple[int, Event]

_GRACE_SECONDS = 5


async def follow(
    gateway: Gateway, question_id: str, seen: int = 0
) -> AsyncGenerator[Numbered | None]:
    """Events come by Redis. After a gap or a quiet spell (yielded as None) the database is read."""
    with gateway.news.about(bus.question_topic(question_id)) as inbox:
        fresh = await run_in_threadpool(_stored, gateway.runtime, question_id, seen)
        while fresh is not None:
            for seen, event in fresh:
                yield seen, event
                if isinstance(event, Done):
                    return
            number, _, body = (await inbox.next()).partition(" ")
            if not number:
                yield None
            if number and int(number) <= seen + 1:
                fresh = [(int(number), EVENT.validate_json(body))] if int(number) > seen else []
            else:
                fresh = await run_in_threadpool(_stored, gateway.runtime, question_id, seen)


def _stored(runtime: Runtime, question_id: str, seen: int) -> list[Numbered] | None:
    """None if the listener has had everything."""
    with runtime.db.read() as db:
        question = db.get(QuestionRow, question_id)
        if question is None:
            deleted = Done(outcome="error", message="The paper was deleted.", reason="deleted")
            ending: list[Event] = [deleted] if seen else [Question(id=question_id), deleted]
            return list(enumerate(ending, seen + 1))
        if question.last_event > seen:
            return questions.events_after(db, question_id, seen)
        if question.outcome:
            return None
        if time.time() < question.deadline + _GRACE_SECONDS:
            return []
        # Upkeep could not store the ending, as on a full disk. The listener gets it all the same.
        unstored = enumerate(questions.ending(db, question, "deadline"), question.last_event + 1)
        return [(number, event) for number, event in unstored if number > seen] or None
