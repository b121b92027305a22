"""Running a job: one lease, bounded attempts, and nothing left behind by a deleted paper."""

import errno
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from obstore.exceptions import GenericError as BlobStoreError
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from earmark import jobs, telemetry
from earmark.messages import Message
from earmark.runtime import Runtime
from earmark.store.tables import PaperRow

log = logging.getLogger(__name__)

M = TypeVar("M", bound=Message)

_LONGEST_OUTAGE_SECONDS = 24 * 3600


class Later(Exception):  # noqa: N818
    """Raised by a handler that wants its turn again, at no cost to its attempts."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


@dataclass(frozen=True)
class Handler(Generic[M]):
    message: type[M]
    run: Callable[[Runtime, M], None]
    """Must cope with a deleted row and with being run again. If it raises, it is tried again."""
    give_up: Callable[[Runtime, M], None] | None = None
    """Records the failure once the attempts are spent, whether they raised or killed a worker."""


def handle(runtime: Runtime, handler: Handler[M], message: M) -> None:
    """If the store fails here, the job stays in it, to be found and sent again."""
    with runtime.db.write() as tx:
        lease = jobs.claim(tx, message)
    if lease is None:
        return
    telemetry.annotate(paper_id=message.paper_id, attempt=lease.attempt)
    try:
        with runtime.leases.keeping(lease):
            is_over = _attempt(runtime, handler, message, lease)
    except Later as later:
        with runtime.db.write() as tx:
            jobs.postpone(tx, lease, later.seconds, failed=False)
        return
    with runtime.db.write() as tx:
        if is_over:
            jobs.finish(tx, lease)
        else:
            jobs.postpone(tx, lease, lease.attempt, failed=True)
        deleted = tx.get(PaperRow, message.paper_id) is None
    if deleted:
        runtime.blobs.delete_paper(message.paper_id)


def _attempt(runtime: Runtime, handler: Handler[M], message: M, lease: jobs.Lease) -> bool:
    """Whether the job is over, well or badly."""
    if lease.attempt <= message.attempts:
        try:
            handler.run(runtime, message)
            return True
        except Later:
            raise
        except Exception as error:
            telemetry.mark_failed(error)
            log.exception("%s failed", message.task_name())
            # An upload outlasts a full disk. On other queues a repeat would pay a vendor again.
            if message.queue == "ingest" and _is_outage(error, lease):
                raise Later(min(1 + (time.time() - lease.queued_at) / 4, 300)) from None
    if lease.attempt < message.attempts:
        return False
    try:
        if handler.give_up:
            handler.give_up(runtime, message)
    except Exception as error:
        log.exception("%s could not be given up", message.task_name())
        return not _is_outage(error, lease)
    return True


def _is_outage(error: Exception, lease: jobs.Lease) -> bool:
    """The store is full or away, which may pass."""
    is_the_store = isinstance(error, OperationalError | PoolTimeoutError | BlobStoreError) or (
        isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    )
    return is_the_store and time.time() < lease.queued_at + _LONGEST_OUTAGE_SECONDS
