"""Finds the work that was lost and ends the questions that ran out of time."""

import asyncio
import logging
import time

from fastapi.concurrency import run_in_threadpool
from redis import RedisError
from sqlalchemy import select

from earmark import jobs
from earmark.runtime import Runtime
from earmark.store import questions
from earmark.store.tables import QuestionRow

log = logging.getLogger(__name__)


async def keep_up(runtime: Runtime) -> None:
    """Safe to run in every gateway at once."""
    while True:
        await asyncio.sleep(1)
        try:
            await run_in_threadpool(_end_late_questions, runtime)
            await run_in_threadpool(jobs.resend_lost, runtime.db, runtime.bus.depth)
        except RedisError:
            log.warning("Redis is out of reach")
        except Exception:
            log.exception("Upkeep failed")


def _end_late_questions(runtime: Runtime) -> None:
    query = select(QuestionRow.id).filter_by(outcome=None).where(QuestionRow.deadline < time.time())
    with runtime.db.read() as db:
        late = db.scalars(query).all()
    for question_id in late:
        with runtime.db.write() as tx:
            questions.abandon(tx, question_id, "deadline")
