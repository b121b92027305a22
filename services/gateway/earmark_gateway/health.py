"""Whether the gateway is alive, and whether the whole system can serve."""

from fastapi import APIRouter, Response
from obstore.exceptions import BaseError as BlobError
from pydantic import BaseModel
from redis import RedisError
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from earmark.messages import QUEUES, Queue
from earmark.runtime import Runtime
from earmark.store.tables import JobRow
from earmark_gateway.state import RuntimeDep

router = APIRouter(tags=["health"])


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


def _store_answers(runtime: Runtime) -> bool:
    try:
        with runtime.db.read() as db:
            db.execute(select(JobRow.id).limit(1))
        runtime.blobs.size("readyz")
    except (SQLAlchemyError, BlobError, OSError):
        return False
    return True
