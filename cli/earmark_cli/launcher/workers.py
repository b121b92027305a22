"""Which code serves each queue, and with how many slots."""

import importlib
import os
from collections.abc import Sequence

from earmark import logs
from earmark.messages import Queue
from earmark.runtime import Runtime
from earmark.settings import Settings
from earmark.worker import run_worker

_TASKS: dict[Queue, str] = {
    "ingest": "earmark_ingest.tasks",
    "pages": "earmark_ingest.page_images",
    "clean": "earmark_ingest.cleaning.tasks",
    "answer": "earmark_answer.tasks",
    "reply": "earmark_speech.tasks",
    "narration": "earmark_speech.tasks",
}
# Each slot of ingest and pages keeps a parser's process busy; the others mostly wait for a vendor.
_SLOTS: dict[Queue, int] = {
    "ingest": 2,
    "pages": 2,
    "clean": 32,
    "answer": 200,
    "reply": 32,
    "narration": 32,
}
# The local voice makes one sentence at a time, and those that hold a slot cannot be overtaken.
_LOCAL_NARRATION_SLOTS = 2
# On a shared machine an answer goes before narration, and narration before reading a new paper.
_NICENESS: dict[Queue, int] = {"narration": 3, "pages": 3, "ingest": 8, "clean": 8}


def work(settings: Settings, queues: Sequence[Queue], slots: int | None) -> None:
    """Any queue after the first is a guest in its process."""
    host = queues[0]
    logs.start(host)
    modules = [importlib.import_module(_TASKS[queue]) for queue in queues]
    handlers = [handler for module in modules for handler in module.HANDLERS]
    os.nice(_NICENESS.get(host, 0))
    warm = getattr(modules[0], "warm", None)
    run_worker(Runtime(settings), queues, slots or _slots(settings, host), handlers, warm)


def _slots(settings: Settings, queue: Queue) -> int:
    only_local = settings.default_speech_provider == "local" and settings.accounts == "off"
    return _LOCAL_NARRATION_SLOTS if queue == "narration" and only_local else _SLOTS[queue]
