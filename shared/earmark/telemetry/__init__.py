"""OpenTelemetry, set up by the standard `OTEL_*` variables, and a no-op without them."""

import atexit
import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from opentelemetry import context, trace
from opentelemetry.trace import Span, StatusCode
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from opentelemetry.util.types import AttributeValue

from earmark.errors import EarmarkError
from earmark.telemetry import tasks
from earmark.telemetry.failures import type_name
from earmark.telemetry.variables import SIGNALS, exporter_names, is_disabled

log = logging.getLogger(__name__)

_FLUSH_SECONDS = 2
# Not the global propagator, which would also store whatever baggage a request came with.
_CARRIER = TraceContextTextMapPropagator()

tracer = trace.get_tracer("earmark")
_flushes: list[Callable[[], object]] = []


def start(service: str) -> None:
    """Call it once in each process."""
    tasks.follow()
    exporters = {signal: names for signal in SIGNALS if (names := exporter_names(signal))}
    # Lines at this level are of little use without trace ids, even where no span is exported.
    if log.isEnabledFor(logging.INFO) and not is_disabled():
        exporters.setdefault("traces", [])
    if exporters:
        from earmark.telemetry import sdk

        _flushes.extend(sdk.start(service, exporters))
        atexit.register(flush)


def flush() -> None:
    """Send what is waiting. A collector that is away cannot hold up a shutdown for long."""

    def send() -> None:
        for flush_one in _flushes:
            flush_one()

    if _flushes:
        sender = threading.Thread(target=send, daemon=True)
        sender.start()
        sender.join(_FLUSH_SECONDS)


@contextmanager
def span(name: str, **about: AttributeValue) -> Iterator[Span]:
    """`about` is as for `annotate`."""
    with tracer.start_as_current_span(
        name, record_exception=False, set_status_on_exception=False
    ) as current:
        annotate(**about)
        try:
            yield current
        except EarmarkError as error:
            report(error)
            raise
        except Exception as error:
            mark_failed(error)
            raise


def annotate(**about: AttributeValue) -> None:
    """Give the current span `earmark.*` attributes: ids, counts and codes, and never text."""
    trace.get_current_span().set_attributes({f"earmark.{k}": v for k, v in about.items()})


def mark_failed(error: BaseException) -> None:
    """By its type alone: an exception's text may quote a question or a paper."""
    current = trace.get_current_span()
    current.set_status(StatusCode.ERROR)
    current.set_attribute("error.type", type_name(error))


def report(error: EarmarkError) -> None:
    """For a failure that goes to the listener, and that the operator would otherwise never see."""
    mark_failed(error)
    log.warning("%s", error, stacklevel=2)


def carried() -> dict[str, str]:
    """The current trace, to store with work that may be sent later. Empty if there is none."""
    carrier: dict[str, str] = {}
    _CARRIER.inject(carrier)
    return carrier


@contextmanager
def continued(carrier: Mapping[str, Any]) -> Iterator[None]:
    """Carry on the trace that `carried` put into this mapping, if it did."""
    token = context.attach(_CARRIER.extract(carrier, context.get_current()))
    try:
        yield
    finally:
        context.detach(token)
