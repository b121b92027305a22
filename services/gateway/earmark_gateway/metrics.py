"""How far behind each queue is, for Prometheus."""

from secrets import compare_digest
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Response
from pydantic import SecretStr

from earmark.backlog import backlogs
from earmark.settings import FromEnvironment, load
from earmark_gateway.state import RuntimeDep

router = APIRouter()

_GAUGES = {
    "workers": "Workers that take tasks from the queue.",
    "running": "Tasks that a worker has, or that are pausing before another attempt.",
    "waiting": "Tasks that wait for a worker.",
    "wait_seconds": "The age of the oldest waiting task.",
}


class MetricsSettings(FromEnvironment):
    metrics_token: SecretStr | None = None


@router.get("/metrics", include_in_schema=False)
def metrics(runtime: RuntimeDep, authorization: Annotated[str, Header()] = "") -> Response:
    """For Prometheus. When hosted, it exists only for the bearer of the operator's token."""
    if runtime.settings.accounts != "off" and not _is_operator(authorization):
        raise HTTPException(404, "Not Found")
    queues, lines = backlogs(runtime), []
    for field, meaning in _GAUGES.items():
        name = f"earmark_queue_{field}"
        lines += [f"# HELP {name} {meaning}", f"# TYPE {name} gauge"]
        lines += [f'{name}{{queue="{row.queue}"}} {getattr(row, field)}' for row in queues]
    return Response("\n".join(lines) + "\n", media_type="text/plain; version=0.0.4")


def _is_operator(authorization: str) -> bool:
    token = load(MetricsSettings).metrics_token
    return token is not None and compare_digest(
        authorization.encode(), f"Bearer {token.get_secret_value()}".encode()
    )
