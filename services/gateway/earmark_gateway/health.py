"""Whether the gateway is alive, whether the whole system can serve, and how far behind it is."""

from secrets import compare_digest
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Response
from obstore.exceptions import BaseError as BlobError
from pydantic import BaseModel, SecretStr
from redis import RedisError
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from earmark.backlog import backlogs
from earmark.messages import QUEUES, Queue
from earmark.runtime import Runtime
from earmark.settings import FromEnvironment, load
from earmark.store.tables import JobRow
from earmark_gateway.state import RuntimeDep

router = APIRouter(tags=["health"])


_GAUGES = {
    "workers": "Workers that take tasks from the queue.",
    "running": "Tasks that a worker has, or that are pausing before another attempt.",
    "waiting": "Tasks that wait for a worker.",
    "wait_seconds": "The age of the oldest waiting task.",
}


class MetricsSettings(FromEnvironment):
    metrics_token: SecretStr | None = None


class Readiness(BaseModel):
    store: bool
    redis: bool
    workers: dict[Queue, bool]


@router.get("/healthz")
async def alive() -> dict[str, bool]:
    return {"alive": True}


@router.get("/readyz", responses={503: {"model": Readiness}})
def ready(runtime: RuntimeDep, response: Response) -> Readiness:
    """The store and Redis answer, and every queue has a worker."""
    try:
        redis, workers = True, {queue: n > 0 for queue, n in runtime.bus.workers().items()}
    except RedisError:
        redis, workers = False, dict.fromkeys(QUEUES, False)
    store = _store_answers(runtime)
    if not (store and all(workers.values())):
        response.status_code = 503
    return Readiness(store=store, redis=redis, workers=workers)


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


def _store_answers(runtime: Runtime) -> bool:
    try:
        with runtime.db.read() as db:
            db.execute(select(JobRow.id).limit(1))
        runtime.blobs.size("readyz")
    except (SQLAlchemyError, BlobError, OSError):
        return False
    return True
