"""Every task is a row, written with the change that causes it and deleted when it is done.

Celery carries it to a worker, which takes a lease on the row. So a task delivered twice runs once,
one that Redis or a dead worker lost is sent again, and one that keeps killing workers is given up.
"""

import time
from collections.abc import Callable

from sqlalchemy import ColumnElement, delete, func, or_, select, update
from sqlalchemy.orm import Session

from earmark import bus
from earmark.messages import Message
from earmark.store.database import Database, Transaction
from earmark.store.tables import JobRow, PaperRow

LEASE_SECONDS = 8
_BACKGROUND = bus.PRIORITIES[-1]
_IN_TRANSIT_SECONDS = 2


def enqueue(tx: Transaction, message: Message) -> None:
    """Does nothing if the same message is waiting or running, or if its paper is deleted."""
    tx.flush()
    connection = tx.connection()
    backlog = select(func.count()).where(
        JobRow.owner_id == PaperRow.owner_id,
        JobRow.queue == message.queue,
        JobRow.priority < _BACKGROUND,
    )
    query = select(PaperRow.owner_id, backlog.scalar_subquery())
    paper = connection.execute(query.where(PaperRow.id == message.paper_id)).first()
    if paper is None:
        return
    owner_id, own_backlog = paper
    # The longer one listener's backlog, the more often others go first.
    priority = _BACKGROUND if message.background else min(own_backlog, _BACKGROUND - 1)
    name, payload = message.task_name(), message.model_dump(mode="json")
    row = {
        "id": message.job_id,
        "owner_id": owner_id,
        "paper_id": message.paper_id,
        "name": name,
        "payload": payload,
        "queue": message.queue,
        "priority": priority,
    }
    if connection.scalar(tx.insert(JobRow).on_conflict_do_nothing().returning(JobRow.id), row):
        tx.tasks.append((name, payload, message.queue, priority))


def is_pending(db: Session, message: Message) -> bool:
    return db.scalar(select(JobRow.id).filter_by(id=message.job_id)) is not None


def claim(tx: Transaction, message: Message) -> int | None:
    """Which attempt this is, or None if the job is done or another worker has it."""
    return tx.connection().scalar(
        update(JobRow)
        .filter_by(id=message.job_id, leased_until=None)
        .values(leased_until=time.time() + LEASE_SECONDS, attempts=JobRow.attempts + 1)
        .returning(JobRow.attempts)
    )


def renew(tx: Transaction, message: Message) -> None:
    running = update(JobRow).filter_by(id=message.job_id)
    tx.connection().execute(running.values(leased_until=time.time() + LEASE_SECONDS))


def postpone(tx: Transaction, message: Message, seconds: float, *, failed: bool) -> None:
    tx.connection().execute(
        update(JobRow)
        .filter_by(id=message.job_id)
        .values(leased_until=time.time() + seconds, attempts=JobRow.attempts - (0 if failed else 1))
    )


def finish(tx: Transaction, message: Message) -> None:
    tx.connection().execute(delete(JobRow).filter_by(id=message.job_id))
    tx.announce(bus.job_topic(message.job_id), "ended")


def resend_lost(database: Database, depth: Callable[[str], int]) -> None:
    """Send again each job whose lease ran out, and those of a queue that holds too few."""
    now = time.time()
    expired = JobRow.leased_until < now
    waiting = JobRow.leased_until.is_(None) & (JobRow.sent_at < now - _IN_TRANSIT_SECONDS)
    with database.read() as db:
        counts = db.execute(
            select(JobRow.queue, func.count()).where(waiting).group_by(JobRow.queue)
        )
        # Asked first, so that a job which a worker takes meanwhile is not counted as lost.
        depths = {queue: depth(queue) for queue, _ in counts.all()}
        short = [queue for queue, held in depths.items() if _count(db, waiting, queue) > held]
        lost = or_(expired, waiting & JobRow.queue.in_(short))
        if db.scalar(select(JobRow.id).where(lost).limit(1)) is None:
            return
    with database.write() as tx:
        again = update(JobRow).where(lost).values(leased_until=None, sent_at=now)
        fields = again.returning(JobRow.name, JobRow.payload, JobRow.queue, JobRow.priority)
        tx.tasks += tx.connection().execute(fields)


def _count(db: Session, waiting: ColumnElement[bool], queue: str) -> int:
    return db.execute(select(func.count()).where(waiting, JobRow.queue == queue)).scalar_one()
