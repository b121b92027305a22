"""The task that this thread is running, so that a log line says what it is about with no trace."""

from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

_IDS = ("paper_id", "question_id")

_running: ContextVar[Mapping[str, str]] = ContextVar("running")


def follow() -> None:
    from celery import signals

    signals.task_prerun.connect(_begun)
    signals.task_postrun.connect(_ended)


def running() -> Mapping[str, str]:
    return _running.get({})


def _begun(task: Any, kwargs: Mapping[str, Any], **_: object) -> None:
    _running.set({"task": task.name} | {name: kwargs[name] for name in _IDS if name in kwargs})


def _ended(**_: object) -> None:
    _running.set({})
