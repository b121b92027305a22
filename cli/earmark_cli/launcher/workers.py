"""Which code serves each queue, and with how many slots."""

import importlib
import os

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


def work(settings: Settings, queue: Queue, slots: int | None) -> None:
    logs.start(queue)
    tasks = importlib.import_module(_TASKS[queue])
    os.nice(_NICENESS.get(queue, 0))
    warm = getattr(tasks, "warm", None)
    run_worker(Runtime(settings), queue, slots or _slots(settings, queue), tasks.HANDLERS, warm)


def _slots(settings: Settings, queue: Queue) -> int:
    only_local = settings.default_speech_provider == "local" and settings.accounts == "off"
    return _LOCAL_NARRATION_SLOTS if queue == "narration" and only_local else _SLOTS[queue]
