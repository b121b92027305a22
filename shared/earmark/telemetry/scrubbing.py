"""The last stop before a span leaves: what libraries copied from requests and errors is cut."""

from collections.abc import Sequence

from opentelemetry.sdk.trace import Event, ReadableSpan
from opentelemetry.sdk.trace.export import SpanExporter, SpanExportResult
from opentelemetry.trace import Status
from opentelemetry.util.types import Attributes

# A path or a query may hold a search or a link's token; `http.route` says which route it was.
_FREE_TEXT = {
    "celery.retry.reason",
    "exception.message",
    "exception.stacktrace",
    "url.path",
    "url.query",
}


class Scrubbing(SpanExporter):
    def __init__(self, exporter: SpanExporter) -> None:
        self._exporter = exporter

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        return self._exporter.export([_scrubbed(span) for span in spans])

    def shutdown(self) -> None:
        self._exporter.shutdown()


def _scrubbed(span: ReadableSpan) -> ReadableSpan:
    return ReadableSpan(
        name=span.name,
        context=span.context,
        parent=span.parent,
        resource=span.resource,
        attributes=_without_text(span.attributes),
        events=[Event(e.name, _without_text(e.attributes), e.timestamp) for e in span.events],
        links=span.links,
        kind=span.kind,
        status=Status(span.status.status_code),
        start_time=span.start_time,
        end_time=span.end_time,
        instrumentation_scope=span.instrumentation_scope,
    )


def _without_text(attributes: Attributes) -> Attributes:
    return {name: value for name, value in (attributes or {}).items() if name not in _FREE_TEXT}
