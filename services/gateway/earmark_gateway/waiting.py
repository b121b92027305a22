"""Having a worker do something while the request waits."""

import asyncio
from collections.abc import Callable

from fastapi import HTTPException
from fastapi.concurrency import run_in_threadpool

from earmark import bus, jobs
from earmark.messages import Message
from earmark.store.database import Transaction
from earmark_gateway.state import Gateway

_PATIENCE_SECONDS = 60

IsNeeded = Callable[[Transaction], bool]


async def run_job(gateway: Gateway, message: Message, is_needed: IsNeeded = lambda _: True) -> None:
    """Return when the job has ended, well or badly. Requests for the same thing share one job."""
    if not await ends_within(_PATIENCE_SECONDS, gateway, message, is_needed):
        raise HTTPException(
            503, "The workers are too busy. Try again shortly.", {"Retry-After": "5"}
        )


async def ends_within(
    seconds: float, gateway: Gateway, message: Message, is_needed: IsNeeded = lambda _: True
) -> bool:
    """A job that does not is left to run."""
    database = gateway.runtime.db

    def start() -> bool:
        with database.write() as tx:
            if needed := is_needed(tx):
                jobs.enqueue(tx, message)
            return needed

    def is_pending() -> bool:
        with database.read() as db:
            return jobs.is_pending(db, message)

    with gateway.news.about(bus.job_topic(message.job_id)) as inbox:
        pending = await run_in_threadpool(start)
        try:
            async with asyncio.timeout(seconds):
                while pending:
                    pending = not await inbox.next() and await run_in_threadpool(is_pending)
        except TimeoutError:
            return False
    return True
