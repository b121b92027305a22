"""Logs: JSON lines on standard error, with trace ids and with no listener's or paper's text."""

import json
import logging
import re
import sys
import threading
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Any, Literal

from opentelemetry import trace
from pydantic import BeforeValidator

from earmark.settings import FromEnvironment, load
from earmark.telemetry import tasks
from earmark.telemetry.failures import stack_trace, summary, type_name
from earmark.vendors import VendorError

log = logging.getLogger(__name__)

_PLUMBING = ("alembic", "billiard", "celery", "kombu", "opentelemetry", "redis", "uvicorn")
"""Libraries that keep what they quote in a message's arguments. Others write it into the text."""
_WITHHELD = "(text withheld)"
_WARNING_PLACE = re.compile(r".*?:\d+: \w+(?=: )")


class LogSettings(FromEnvironment):
    log_level: Annotated[Literal["info", "warning", "error"], BeforeValidator(str.lower)] = (
        "warning"
    )
    log_content: bool = False


def start(service: str) -> None:
    settings = load(LogSettings)
    level = settings.log_level.upper()
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines(service))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for package in ("", "_answer", "_evals", "_gateway", "_ingest", "_speech"):
        logging.getLogger(f"earmark{package}").setLevel(level)
    handler.setLevel(level)
    # A factory and not a filter, because some libraries bring handlers of their own.
    logging.setLogRecordFactory(partial(_Record, with_text=settings.log_content))
    logging.captureWarnings(True)
    sys.excepthook = lambda _, error, __: _log_uncaught(error)
    threading.excepthook = lambda failure: _log_uncaught(failure.exc_value)
    sys.unraisablehook = lambda failure: _log_uncaught(failure.exc_value)


def details(record: logging.LogRecord) -> dict[str, str | int]:
    """Where it was logged, in which task, and what failed."""
    place: dict[str, str | int] = {
        "code.file.path": record.pathname,
        "code.line.number": record.lineno,
    }
    return {**place, **tasks.running(), **getattr(record, "failure", {})}


class _Record(logging.LogRecord):
    """Holds no text but Earmark's own and the fixed wording of the libraries that carry tasks."""

    def __init__(self, *args: Any, with_text: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if error := self.exc_info and self.exc_info[1]:
            self.failure = {
                "exception.type": type_name(error),
                "exception.stacktrace": stack_trace(error, with_text=with_text),
            }
        self.exc_info = None
        if not with_text:
            self.msg, self.args = self._safe_message(), ()

    def _safe_message(self) -> str:
        package, template = (self.name or "").partition(".")[0], self.msg
        if self.name == "py.warnings":
            place = _WARNING_PLACE.match(self.getMessage())
            return place[0] if place else _WITHHELD
        if isinstance(template, BaseException):
            return summary(template)
        is_ours = package.startswith("earmark") or package == "__main__"
        if not isinstance(template, str) or not (is_ours or package in _PLUMBING):
            return _WITHHELD
        if not self.args:
            return template.strip()
        try:
            if isinstance(self.args, Mapping):
                return template % {k: _argument(v, is_ours) for k, v in self.args.items()}
            return template % tuple(_argument(value, is_ours) for value in self.args)
        except (TypeError, ValueError, KeyError):
            return template


def _argument(value: object, is_ours: bool) -> object:
    # A vendor's failure is a whole sentence, worded by Earmark from a fixed list.
    if isinstance(value, BaseException) and not isinstance(value, VendorError):
        return summary(value)
    return value if is_ours or isinstance(value, int | float) else "…"


class _JsonLines(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "logger": record.name,
            "message": record.getMessage(),
        }
        if (span := trace.get_current_span().get_span_context()).is_valid:
            line["trace_id"] = trace.format_trace_id(span.trace_id)
            line["span_id"] = trace.format_span_id(span.span_id)
        return json.dumps(line | details(record))


def _log_uncaught(error: BaseException | None) -> None:
    if not isinstance(error, KeyboardInterrupt | SystemExit):
        log.error("Uncaught exception", exc_info=error)
