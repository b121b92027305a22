"""Every refusal is `{"detail": "one line that names the cause"}`."""

import logging
import math
from typing import TypeVar

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from obstore.exceptions import BaseError as BlobError
from pydantic import BaseModel
from sqlalchemy.exc import IntegrityError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from earmark.quotas import OverQuotaError

log = logging.getLogger(__name__)

T = TypeVar("T")


class Refusal(BaseModel):
    detail: str


def found(row: T | None, what: str) -> T:
    if row is None:
        raise HTTPException(404, f"There is no such {what}.")
    return row


def refusal(status: int, detail: str, retry_after: float | None = None) -> JSONResponse:
    headers = {} if retry_after is None else {"Retry-After": str(math.ceil(retry_after))}
    return JSONResponse({"detail": detail}, status, headers)


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        field = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "body")
        # A field's name comes from the request, and may hold half a surrogate pair.
        return refusal(422, f"{field!a}: {first['msg']}.")

    @app.exception_handler(OverQuotaError)
    async def over_quota(_: Request, error: OverQuotaError) -> JSONResponse:
        return refusal(429, str(error), error.retry_after)

    @app.exception_handler(IntegrityError)
    async def overtaken(_: Request, error: IntegrityError) -> JSONResponse:
        return refusal(409, "Another request changed or deleted this meanwhile.")

    async def store_failed(_: Request, error: Exception) -> JSONResponse:
        log.error("The store failed", exc_info=error)
        return refusal(503, "Storage is full or out of reach, so nothing was changed.", 30)

    for kind in (OperationalError, PoolTimeoutError, BlobError, OSError):
        app.add_exception_handler(kind, store_failed)
