"""How far behind each queue is, so that an operator knows which worker to scale."""

import time
from typing import NamedTuple

from redis import RedisError
from sqlalchemy import func, select

from earmark.messages import QUEUES, Queue
from earmark.runtime import Runtime
from earmark.store.tables import JobRow


class Backlog(NamedTuple):
    queue: Queue
    workers: int
    running: int
    """With those that are pausing before another attempt."""
    waiting: int
    wait_seconds: float
    """The age of the oldest waiting task."""


def backlogs(runtime: Runtime) -> list[Backlog]:
    """Counted in the database, so they hold what Redis has lost and not what it has twice."""
    is_waiting = JobRow.leased_until.is_(None)
    query = select(
        JobRow.queue,
        func.count(JobRow.leased_until),
        func.count().filter(is_waiting),
        func.min(JobRow.created_at).filter(is_waiting),
    )
    with runtime.db.read() as db:
        counts = {row[0]: row[1:] for row in db.execute(query.group_by(JobRow.queue))}
    try:
        workers = runtime.bus.workers()
    except RedisError:
        workers = {}

    def backlog(queue: Queue) -> Backlog:
        running, waiting, oldest = counts.get(queue, (0, 0, None))
        wait = round(time.time() - oldest, 1) if oldest else 0
        return Backlog(queue, workers.get(queue, 0), running, waiting, wait)

    return [backlog(queue) for queue in QUEUES]
