"""Vendor calls run on one event loop, and threads wait for them.

A thread that is blocked on a socket cannot be interrupted, while a coroutine can be cancelled at
any point, even before the headers come. That closes the connection, which stops the vendor's meter.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Generator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import TypeVar

import httpx

T = TypeVar("T")

CONNECT_SECONDS = 5
# Questions are minutes apart, and a new TLS connection costs a listener a few round trips.
POOL = {"max_connections": None, "max_keepalive_connections": 32, "keepalive_expiry": 120}
CANCEL_POLL_SECONDS = 0.05
TAIL_SECONDS = 2

_starting = Lock()


class CancelledError(Exception):
    """The caller no longer wants the reply."""


@dataclass(frozen=True)
class _End:
    error: Exception | None = None


@cache
def http_client() -> httpx.AsyncClient:
    """For use on the loop. `pull` bounds every wait but the connecting."""
    return httpx.AsyncClient(
        timeout=httpx.Timeout(None, connect=CONNECT_SECONDS),
        limits=httpx.Limits(**POOL),
    )


def pull(source: AsyncIterator[T], cancelled: Event, stall: float) -> Generator[T, None, None]:
    """Yield what `source` does. Raise `TimeoutError` if it gives nothing for `stall` seconds."""
    items: SimpleQueue[T | _End] = SimpleQueue()

    async def pump() -> None:
        try:
            async for item in source:
                items.put(item)
            items.put(_End())
        except Exception as error:
            items.put(_End(error))

    with _starting:
        call = asyncio.run_coroutine_threadsafe(pump(), _loop())
    try:
        while not isinstance(item := _next(items, cancelled, stall), _End):
            yield item
        if item.error:
            raise item.error
    finally:
        call.cancel()


async def tail(stream: AsyncIterator[T]) -> list[T]:
    """What follows a reply's end. Only a response that is read out gives its connection back.

    The reply is whole by now, so a connection that breaks or stays open is no failure.
    """
    items = []
    with suppress(Exception):
        async with asyncio.timeout(TAIL_SECONDS):
            async for item in stream:
                items.append(item)
    return items


def _next(items: SimpleQueue[T], cancelled: Event, stall: float) -> T:
    deadline = time.monotonic() + stall
    while not cancelled.is_set():
        try:
            return items.get(timeout=CANCEL_POLL_SECONDS)
        except Empty:
            if time.monotonic() > deadline:
                raise TimeoutError from None
    raise CancelledError


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="vendor-calls", daemon=True).start()
    return loop
