"""The connections that one process holds."""

from functools import cached_property

from earmark.bus import Bus
from earmark.leases import Leases
from earmark.settings import Settings
from earmark.store.blobs import Blobs
from earmark.store.database import Database, Transaction


class Runtime:
    """Nothing connects until it is used."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.db = Database(settings, on_commit=self._deliver)
        self.leases = Leases(self.db)

    @cached_property
    def blobs(self) -> Blobs:
        return Blobs(self.settings)

    @cached_property
    def bus(self) -> Bus:
        return Bus(self.settings, self.db.name)

    def _deliver(self, tx: Transaction) -> None:
        # An operator's command may run with no Redis; the gateway then finds what it changed.
        if self.settings.redis_url and (tx.news or tx.tasks):
            self.bus.deliver(tx.news, tx.tasks)
