"""Finds the work that was lost and ends the questions that ran out of time."""

import asyncio
import logging
import time
from collections.abc import Callable

from fastapi.concurrency import run_in_threadpool
from sqlalchemy import select

from earmark import jobs
from earmark.runtime import Runtime
from earmark.store import questions
from earmark.store.tables import QuestionRow

log = logging.getLogger(__name__)


async def keep_up(runtime: Runtime) -> None:
    """Safe to run in every gateway at once."""
    await asyncio.gather(
        _every_second(_end_late_questions, runtime), _every_second(_resend_lost_jobs, runtime)
    )


async def _every_second(chore: Callable[[Runtime], None], runtime: Runtime) -> None:
    was_failing = False
    while True:
        await asyncio.sleep(1)
        try:
            await run_in_threadpool(chore, runtime)
            was_failing = False
        except Exception:
            # Once for each outage: the cause may be a full disk.
            if not was_failing:
                log.exception("Upkeep failed, and will keep trying")
            was_failing = True


def _resend_lost_jobs(runtime: Runtime) -> None:
    jobs.resend_lost(runtime.db, runtime.bus.depth)


def _end_late_questions(runtime: Runtime) -> None:
    query = select(QuestionRow.id).filter_by(outcome=None).where(QuestionRow.deadline < time.time())
    with runtime.db.read() as db:
        late = db.scalars(query).all()
    for question_id in late:
        with runtime.db.write() as tx:
            questions.abandon(tx, question_id, "deadline")
