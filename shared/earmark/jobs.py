"""Every task is a row, written with the change that causes it and deleted when it is done.

Celery carries it to a worker, which takes a lease on the row. So a task delivered twice runs once,
one that Redis or a dead worker lost is sent again, and one that keeps killing workers is given up.
"""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, or_, select, tuple_, update
from sqlalchemy.orm import Session

from earmark import bus, telemetry
from earmark.messages import FetchArxiv, Message, ReadPaper
from earmark.store.database import Database, Transaction
from earmark.store.tables import JobRow, PaperRow

LEASE_SECONDS = 8
_BACKLOG, _BACKGROUND = bus.PRIORITIES[-2:]
_TASK = (JobRow.name, JobRow.payload, JobRow.queue, JobRow.priority)
_IN_TRANSIT_SECONDS = 2


class Lease(NamedTuple):
    """One attempt at a job. A worker that stalled cannot touch the attempt that replaced it."""

    job_id: str
    attempt: int
    queued_at: float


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
    # An accepted paper is a promise, and all that follows can be made again from this job.
    tx.must_last |= isinstance(message, ReadPaper | FetchArxiv)
    # The longer one listener's backlog, the more often others go first.
    priority = _BACKGROUND if message.background else min(own_backlog, _BACKLOG)
    name, payload = message.task_name(), message.model_dump(mode="json") | telemetry.carried()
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


def claim(tx: Transaction, message: Message) -> Lease | None:
    """None if the job is done or another worker has it."""
    taken = tx.connection().execute(
        update(JobRow)
        .filter_by(id=message.job_id, leased_until=None)
        .values(leased_until=time.time() + LEASE_SECONDS, attempts=JobRow.attempts + 1)
        .returning(JobRow.id, JobRow.attempts, JobRow.created_at)
    )
    return next((Lease(*row) for row in taken.all()), None)


def renew(tx: Transaction, leases: Sequence[Lease]) -> None:
    running = update(JobRow).where(_unlocked(_held(*leases)))
    tx.connection().execute(running.values(leased_until=time.time() + LEASE_SECONDS))


def postpone(tx: Transaction, lease: Lease, seconds: float, *, failed: bool) -> None:
    tx.connection().execute(
        update(JobRow)
        .where(_held(lease))
        .values(leased_until=time.time() + seconds, attempts=JobRow.attempts - (0 if failed else 1))
    )


def finish(tx: Transaction, lease: Lease) -> None:
    done = delete(JobRow).where(_held(lease))
    fields = done.returning(JobRow.owner_id, JobRow.queue, JobRow.priority)
    for owner_id, queue, priority in tx.connection().execute(fields).all():
        tx.announce(bus.job_topic(lease.job_id), "ended")
        if priority != _BACKGROUND:
            _move_up_next(tx, owner_id, queue)


def _move_up_next(tx: Transaction, owner_id: str, queue: str) -> None:
    """So listeners with long backlogs take turns. The message left at the back finds no job."""
    held_back = select(JobRow.id).filter_by(
        owner_id=owner_id, queue=queue, priority=_BACKLOG, leased_until=None
    )
    oldest = held_back.order_by(JobRow.created_at).limit(1).with_for_update(skip_locked=True)
    if job_id := tx.connection().scalar(oldest):
        moved = update(JobRow).filter_by(id=job_id).values(priority=_BACKLOG - 1)
        tx.tasks += tx.connection().execute(moved.returning(*_TASK))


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
        again = update(JobRow).where(_unlocked(lost)).values(leased_until=None, sent_at=now)
        tx.tasks += tx.connection().execute(again.returning(*_TASK))


def _count(db: Session, waiting: ColumnElement[bool], queue: str) -> int:
    return db.execute(select(func.count()).where(waiting, JobRow.queue == queue)).scalar_one()


def _held(*leases: Lease) -> ColumnElement[bool]:
    return tuple_(JobRow.id, JobRow.attempts, JobRow.created_at).in_(leases)


def _unlocked(condition: ColumnElement[bool]) -> ColumnElement[bool]:
    """Two statements that each wait for several rows can deadlock. The next round gets the rest."""
    rows = select(JobRow.id).where(condition).correlate(None)
    return JobRow.id.in_(rows.with_for_update(skip_locked=True))
