"""Running a job: one lease, bounded attempts, and nothing left behind by a deleted paper."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlalchemy.exc import SQLAlchemyError

from earmark import jobs
from earmark.messages import Message
from earmark.runtime import Runtime
from earmark.store.tables import PaperRow

log = logging.getLogger(__name__)

M = TypeVar("M", bound=Message)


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
    with runtime.db.write() as tx:
        attempt = jobs.claim(tx, message)
    if attempt is None:
        return
    try:
        with _lease(runtime, message):
            finished = attempt <= message.attempts and _succeeds(runtime, handler, message)
    except Later as later:
        with runtime.db.write() as tx:
            jobs.postpone(tx, message, later.seconds, failed=False)
        return
    if not finished and attempt >= message.attempts and handler.give_up:
        handler.give_up(runtime, message)
    with runtime.db.write() as tx:
        if finished or attempt >= message.attempts:
            jobs.finish(tx, message)
        else:
            jobs.postpone(tx, message, attempt, failed=True)
        deleted = tx.get(PaperRow, message.paper_id) is None
    if deleted:
        runtime.blobs.delete_paper(message.paper_id)


def _succeeds(runtime: Runtime, handler: Handler[M], message: M) -> bool:
    try:
        handler.run(runtime, message)
    except Later:
        raise
    except Exception:
        log.exception("%s failed", message.task_name())
        return False
    return True


@contextmanager
def _lease(runtime: Runtime, message: Message) -> Iterator[None]:
    over = threading.Event()

    def keep() -> None:
        while not over.wait(jobs.LEASE_SECONDS / 4):
            try:
                with runtime.db.write() as tx:
                    jobs.renew(tx, message)
            except SQLAlchemyError:
                log.warning("Could not renew the lease on %s", message.task_name())

    keeper = threading.Thread(target=keep, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        over.set()
        keeper.join()
