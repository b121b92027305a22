"""A worker's sign of life, given from the loop that takes its tasks."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from celery import bootsteps
from redis import RedisError

from earmark.bus import Bus
from earmark.messages import Queue
from earmark.settings import FromEnvironment, load

_EVERY_SECONDS = 1
_LASTS_SECONDS = 8


class HeartbeatSettings(FromEnvironment):
    heartbeat_dir: Path | None = None
    """Where to touch a file named after each queue, for a container's health check."""


def heartbeat(bus: Bus, queues: Sequence[Queue]) -> type:
    """A step of Celery's consumer, so it stops when that is stuck, cut off or shutting down.

    A thread would beat on regardless.
    """
    folder = load(HeartbeatSettings).heartbeat_dir

    def beat(worker: str) -> None:
        with suppress(RedisError, OSError):
            for queue in queues:
                bus.report_alive(queue, worker, _LASTS_SECONDS)
                if folder:
                    (folder / queue).touch()

    class Heartbeat(bootsteps.StartStopStep):  # type: ignore[misc]
        requires = ("celery.worker.consumer.tasks:Tasks",)
        timer: Any = None

        def start(self, consumer: Any) -> None:
            beat(consumer.hostname)
            self.timer = consumer.timer.call_repeatedly(_EVERY_SECONDS, beat, (consumer.hostname,))

        def stop(self, consumer: Any) -> None:
            if self.timer:
                self.timer.cancel()
                self.timer = None
                with suppress(RedisError):
                    for queue in queues:
                        bus.report_alive(queue, consumer.hostname, 0)

        shutdown = stop

    return Heartbeat
