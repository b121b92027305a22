"""Which exporters the `OTEL_*` variables ask for. The SDK reads all the others itself."""

import logging
import os
from typing import Literal, get_args

log = logging.getLogger(__name__)

Signal = Literal["traces", "metrics", "logs"]
SIGNALS: tuple[Signal, ...] = get_args(Signal)

_OTLP = {"http/protobuf": "otlp_proto_http", "grpc": "otlp_proto_grpc"}


def is_disabled() -> bool:
    return _variable("OTEL_SDK_DISABLED") == "true"


def exporter_names(signal: Signal) -> list[str]:
    """As the SDK's entry points name them. With no exporter named, an endpoint means `otlp`."""
    if is_disabled():
        return []
    implied = "otlp" if _otlp_variable(signal, "ENDPOINT") else "none"
    listed = _variable(f"OTEL_{signal.upper()}_EXPORTER") or implied
    names = [name.strip() for name in listed.split(",")]
    if "none" in names:
        return []
    return [_otlp_exporter(signal) if name == "otlp" else name for name in names if name]


def _otlp_exporter(signal: Signal) -> str:
    protocol = _otlp_variable(signal, "PROTOCOL") or "http/protobuf"
    if protocol not in _OTLP:
        log.warning("The OTLP protocol %r is not supported; using http/protobuf", protocol)
    return _OTLP.get(protocol, "otlp_proto_http")


def _otlp_variable(signal: Signal, name: str) -> str:
    own = _variable(f"OTEL_EXPORTER_OTLP_{signal.upper()}_{name}")
    return own or _variable(f"OTEL_EXPORTER_OTLP_{name}")


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip().lower()
