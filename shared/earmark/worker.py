"""A Celery worker for one queue."""

import os
import threading
import warnings
from collections.abc import Callable, Sequence
from typing import Any

from celery import Celery, signals
from celery.exceptions import SecurityWarning

from earmark import telemetry
from earmark.handlers import Handler, handle
from earmark.heartbeat import heartbeat
from earmark.messages import Queue
from earmark.runtime import Runtime

Warm = Callable[[Runtime, Queue], None]


def run_worker(
    runtime: Runtime, queue: Queue, slots: int, handlers: Sequence[Handler[Any]], warm: Warm | None
) -> None:
    """Work until SIGTERM, then finish the tasks in hand. `warm` runs in the background."""
    app = runtime.bus.celery
    for handler in handlers:
        if handler.message.queue == queue:
            _register(app, runtime, handler)

    telemetry.start(queue)
    if warm:
        threading.Thread(target=warm, args=(runtime, queue), daemon=True).start()
    signals.worker_shutdown.connect(_flush)
    app.steps["consumer"].add(heartbeat(runtime.bus, queue))
    signals.setup_logging.connect(_keep_our_logging)
    # Celery's worry about root is unpickling, and these workers accept only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    app.Worker(
        hostname=f"{queue}-{os.getpid()}@%h",
        queues=[runtime.bus.own(queue)],
        # A task waits for a vendor or a parser's process, or runs a model that frees the GIL.
        pool="threads",
        concurrency=slots,
        quiet=True,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()


def _register(app: Celery, runtime: Runtime, handler: Handler[Any]) -> None:
    def task(**payload: object) -> None:
        handle(runtime, handler, handler.message.model_validate(payload))

    app.task(task, name=handler.message.task_name(), typing=False)


def _flush(**_: object) -> None:
    telemetry.flush()


def _keep_our_logging(**_: object) -> None:
    """Celery replaces the root handlers unless this signal has a receiver."""
