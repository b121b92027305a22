"""Keeps the leases on the jobs that this process is running."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import SQLAlchemyError

from earmark import jobs
from earmark.bus import TASK_SECONDS
from earmark.store.database import Database

log = logging.getLogger(__name__)


class Leases:
    """One thread renews them all in one statement, and runs only while there are some."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._taken_at: dict[jobs.Lease, float] = {}
        self._is_renewing = False
        self._lock = threading.Lock()

    @contextmanager
    def keeping(self, lease: jobs.Lease) -> Iterator[None]:
        with self._lock:
            self._taken_at[lease] = time.monotonic()
            if not self._is_renewing:
                threading.Thread(target=self._renew, daemon=True).start()
                self._is_renewing = True
        try:
            yield
        finally:
            with self._lock:
                self._taken_at.pop(lease, None)

    def _renew(self) -> None:
        while True:
            time.sleep(jobs.LEASE_SECONDS / 4)
            # A thread that hangs cannot be killed, but its job can go to another.
            overdue = time.monotonic() - TASK_SECONDS
            with self._lock:
                held = [lease for lease, taken_at in self._taken_at.items() if taken_at > overdue]
                if not held:
                    self._is_renewing = False
                    return
            try:
                with self._database.write() as tx:
                    jobs.renew(tx, held)
            except SQLAlchemyError:
                log.warning("Could not renew %d leases", len(held))
