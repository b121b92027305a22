"""A Celery worker that runs handlers."""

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
    runtime: Runtime,
    queues: Sequence[Queue],
    slots: int,
    handlers: Sequence[Handler[Any]],
    warm: Warm | None,
) -> None:
    """Work until SIGTERM, then finish the tasks in hand. `warm` runs in the background.

    The queues share the slots, and the first names the worker.
    """
    app, name = runtime.bus.celery, queues[0]
    for handler in handlers:
        if handler.message.queue in queues:
            _register(app, runtime, handler)

    telemetry.start(name)
    if warm:
        threading.Thread(target=warm, args=(runtime, name), daemon=True).start()
    signals.worker_shutdown.connect(_flush)
    app.steps["consumer"].add(heartbeat(runtime.bus, queues))
    signals.setup_logging.connect(_keep_our_logging)
    # Celery's worry about root is unpickling, and these workers accept only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    app.Worker(
        hostname=f"{name}-{os.getpid()}@%h",
        queues=[runtime.bus.own(queue) for queue in queues],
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
