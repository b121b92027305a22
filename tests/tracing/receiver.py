"""A loopback OTLP collector, over HTTP and gRPC."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import grpc
from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest
from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import (
    ExportMetricsServiceRequest,
)
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

PROMPTLY = {
    "OTEL_BSP_SCHEDULE_DELAY": "50",
    "OTEL_BLRP_SCHEDULE_DELAY": "50",
    "OTEL_METRIC_EXPORT_INTERVAL": "500",
}
SERVICES = {
    "traces": "trace.v1.TraceService",
    "metrics": "metrics.v1.MetricsService",
    "logs": "logs.v1.LogsService",
}


@dataclass
class Span:
    name: str
    service: str
    trace_id: str
    id: str
    parent: str
    failed: bool
    attributes: dict


def plain(value):
    held = getattr(value, value.WhichOneof("value"))
    return [plain(item) for item in held.values] if value.HasField("array_value") else held


def attributes(owner):
    return {pair.key: plain(pair.value) for pair in owner.attributes}


class Receiver:
    def __init__(self):
        self.received = []
        """Each request's path, headers and body."""

    def __enter__(self):
        received = self.received

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                received.append((self.path, self.headers, body))
                self.send_response(200)
                self.send_header("Content-Length", "0")
                self.end_headers()

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._http.serve_forever, args=[0.02], daemon=True).start()
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        self._grpc = None
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()
        if self._grpc:
            self._grpc.stop(0)

    def serve_grpc(self):
        """Its address."""

        def export(signal, body, _):
            self.received.append((f"grpc/{signal}", {}, body))
            return b""

        handlers = [
            grpc.method_handlers_generic_handler(
                f"opentelemetry.proto.collector.{service}",
                {"Export": grpc.unary_unary_rpc_method_handler(partial(export, signal))},
            )
            for signal, service in SERVICES.items()
        ]
        self._grpc = grpc.server(ThreadPoolExecutor(1), handlers)
        port = self._grpc.add_insecure_port("127.0.0.1:0")
        self._grpc.start()
        return f"http://127.0.0.1:{port}"

    @property
    def paths(self):
        return {path for path, _, _ in self.received}

    @property
    def everything(self):
        """Protocol buffers hold strings as they are, so any text that was sent is in here."""
        return b"".join(body for _, _, body in self.received).decode(errors="replace")

    def spans(self, name=None):
        return [
            Span(
                span.name,
                attributes(group.resource)["service.name"],
                span.trace_id.hex(),
                span.span_id.hex(),
                span.parent_span_id.hex(),
                span.status.code == span.status.STATUS_CODE_ERROR,
                attributes(span),
            )
            for request in self._parsed("traces", ExportTraceServiceRequest)
            for group in request.resource_spans
            for scope in group.scope_spans
            for span in scope.spans
            if name in (None, span.name)
        ]

    def logs(self):
        return [
            record
            for request in self._parsed("logs", ExportLogsServiceRequest)
            for group in request.resource_logs
            for scope in group.scope_logs
            for record in scope.log_records
        ]

    def count(self, name, **wanted):
        """A counter's latest total over all processes."""
        latest = {
            (attributes(group.resource)["service.instance.id"], str(attributes(point))): point
            for request in self._parsed("metrics", ExportMetricsServiceRequest)
            for group in request.resource_metrics
            for scope in group.scope_metrics
            for metric in scope.metrics
            if metric.name == name
            for point in metric.sum.data_points
        }
        return sum(p.as_int for p in latest.values() if wanted.items() <= attributes(p).items())

    def _parsed(self, signal, kind):
        bodies = [body for path, _, body in list(self.received) if path.endswith(signal)]
        return map(kind.FromString, bodies)
