"""The SDK's providers. Only a process that needs one imports this."""

import logging
import sys
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.metadata import entry_points, version
from typing import Any

from opentelemetry import metrics, trace
from opentelemetry._logs import SeverityNumber
from opentelemetry.instrumentation.celery import CeleryInstrumentor
from opentelemetry.sdk._logs import LoggerProvider
from opentelemetry.sdk._logs.export import BatchLogRecordProcessor
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import ReadableSpan, SpanProcessor, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

from earmark import logs
from earmark.telemetry.scrubbing import Scrubbing
from earmark.telemetry.variables import Signal

log = logging.getLogger(__name__)

Flush = Callable[[], object]


def start(service: str, exporters: Mapping[Signal, Sequence[str]]) -> list[Flush]:
    resource = _resource(service)
    starters = {"traces": _start_traces, "metrics": _start_metrics, "logs": _start_logs}
    flushes = [
        starters[signal](resource, list(_exporters(signal, names)))
        for signal, names in exporters.items()
    ]
    CeleryInstrumentor().instrument()  # type: ignore[no-untyped-call]
    return flushes


def _resource(service: str) -> Resource:
    defaults = {
        "service.name": f"earmark-{service}",
        "service.version": version("earmark"),
        # Without it, two workers' counters would overwrite each other.
        "service.instance.id": str(uuid.uuid4()),
    }
    return Resource.create({**defaults, **OTELResourceDetector().detect().attributes})


def _exporters(signal: Signal, names: Sequence[str]) -> Iterator[Any]:
    installed = entry_points(group=f"opentelemetry_{signal}_exporter")
    for name in names:
        if name not in installed.names:
            log.warning("No exporter of %s is named %r", signal, name)
        else:
            # The launcher discards its children's standard output.
            yield installed[name].load()(**({"out": sys.stderr} if name == "console" else {}))


# No provider shuts down at exit, which would wait out every retry on a collector that is away.
def _start_traces(resource: Resource, exporters: Sequence[Any]) -> Flush:
    provider = TracerProvider(resource=resource, shutdown_on_exit=False)
    for exporter in exporters:
        provider.add_span_processor(BatchSpanProcessor(Scrubbing(exporter)))
    provider.add_span_processor(_WorkLog())
    trace.set_tracer_provider(provider)
    return provider.force_flush


def _start_metrics(resource: Resource, exporters: Sequence[Any]) -> Flush:
    readers = [PeriodicExportingMetricReader(exporter) for exporter in exporters]
    provider = MeterProvider(readers, resource, shutdown_on_exit=False)
    metrics.set_meter_provider(provider)
    return provider.force_flush


def _start_logs(resource: Resource, exporters: Sequence[Any]) -> Flush:
    provider = LoggerProvider(resource, shutdown_on_exit=False)
    for exporter in exporters:
        provider.add_log_record_processor(BatchLogRecordProcessor(exporter))
    logging.getLogger().addHandler(_LogBridge(provider))
    return provider.force_flush


class _WorkLog(SpanProcessor):
    """A line for each request and each task. A request's span is named by its route alone."""

    def on_end(self, span: ReadableSpan) -> None:
        is_work = span.kind in (trace.SpanKind.SERVER, trace.SpanKind.CONSUMER)
        if is_work and span.context and log.isEnabledFor(logging.INFO):
            status = (span.attributes or {}).get("http.response.status_code")
            ending = status or ("done" if span.status.is_ok else "failed")
            milliseconds = ((span.end_time or 0) - (span.start_time or 0)) / 1e6
            with trace.use_span(trace.NonRecordingSpan(span.context)):
                log.info("%s: %s in %.0f ms", span.name, ending, milliseconds)


class _LogBridge(logging.Handler):
    """In place of the SDK's handler, which sends each record's `extra`: Celery's quotes errors."""

    def __init__(self, provider: LoggerProvider) -> None:
        super().__init__()
        self._provider = provider

    def emit(self, record: logging.LogRecord) -> None:
        # The news that an export failed would be exported, and fail.
        if record.name.startswith(("opentelemetry", "urllib3", "grpc")):
            return
        severity = {"WARNING": "WARN", "CRITICAL": "FATAL"}.get(record.levelname, record.levelname)
        self._provider.get_logger(record.name).emit(
            timestamp=int(record.created * 1e9),
            severity_number=SeverityNumber.__members__.get(severity),
            severity_text=severity,
            body=record.getMessage(),
            attributes=logs.details(record),
        )
