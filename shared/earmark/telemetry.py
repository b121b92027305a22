"""OpenTelemetry, set up by the standard `OTEL_*` variables, and a no-op without them."""

import os

from opentelemetry import trace

tracer = trace.get_tracer("earmark")


def start(service: str) -> None:
    if not os.environ.keys() & {
        "OTEL_EXPORTER_OTLP_ENDPOINT",
        "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT",
    }:
        return
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.instrumentation.celery import CeleryInstrumentor
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider(resource=Resource.create({"service.name": f"earmark-{service}"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)
    CeleryInstrumentor().instrument()  # type: ignore[no-untyped-call]


def flush() -> None:
    if force_flush := getattr(trace.get_tracer_provider(), "force_flush", None):
        force_flush()
