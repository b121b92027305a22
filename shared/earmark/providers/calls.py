"""The one policy for every vendor call: take a turn, watch for a stall, and retry within bounds."""

from collections.abc import AsyncIterator, Awaitable, Callable, Generator
from contextlib import closing
from threading import Event
from typing import TypeVar

import httpx
from redis import Redis
from tenacity import RetryCallState, Retrying, retry_if_exception, wait_exponential, wait_random

from earmark.providers.failures import failure, rejection
from earmark.providers.limiter import Api, Limiter, Urgency
from earmark.providers.network import CancelledError, pull
from earmark.settings import Settings
from earmark.vendors import Vendor, VendorError, requests_a_minute

T = TypeVar("T")

ATTEMPTS = 3
BACKOFF = wait_exponential(0.25) + wait_random(0, 0.25)


class Calls:
    """Calls to one API on one key."""

    def __init__(
        self, vendor: Vendor, api: Api, settings: Settings, redis: Redis | None, urgency: Urgency
    ) -> None:
        self._vendor = vendor
        self._limiter = Limiter(vendor, api, requests_a_minute(settings, vendor.name), redis)
        self._stall = settings.stall_seconds
        self._urgency = urgency

    def stream(
        self, request: Callable[[], AsyncIterator[T | None]], cancelled: Event
    ) -> Generator[T, None, None]:
        """Yield what `request` does. It yields None to show that the vendor is still at work.

        Raises `VendorError` or `CancelledError`. Nothing is retried once an item has gone out.
        """
        begun = False
        retrying = Retrying(
            retry=retry_if_exception(
                lambda error: isinstance(error, VendorError) and error.retryable and not begun
            ),
            wait=_pause,
            stop=self._out_of_patience,
            sleep=lambda seconds: _sleep(seconds, cancelled),
            reraise=True,
        )
        for attempt in retrying:
            self._limiter.admit(self._urgency, cancelled)
            with attempt, closing(self._attempt(request(), cancelled)) as items:
                for item in items:
                    begun = True
                    yield item

    def fetch(self, request: Callable[[], Awaitable[T]], cancelled: Event | None = None) -> T:
        async def once() -> AsyncIterator[T]:
            yield await request()

        (result,) = self.stream(once, cancelled or Event())
        return result

    def _attempt(
        self, source: AsyncIterator[T | None], cancelled: Event
    ) -> Generator[T, None, None]:
        # Raised `from None`, as the errors of HTTP and JSON libraries can quote what was sent.
        try:
            with closing(pull(source, cancelled, self._stall)) as items:
                yield from (item for item in items if item is not None)
        except TimeoutError:
            raise failure(self._vendor, "stalled") from None
        except (httpx.ReadError, httpx.RemoteProtocolError, ValueError):
            raise failure(self._vendor, "cut_short") from None
        except (httpx.HTTPError, httpx.InvalidURL):
            raise failure(self._vendor, "unavailable") from None

    def _out_of_patience(self, state: RetryCallState) -> bool:
        """A stall is retried only once, so that it is named before a question's deadline."""
        elapsed = state.seconds_since_start or 0
        return (
            state.attempt_number >= ATTEMPTS
            or state.upcoming_sleep > self._urgency.patience
            or (state.attempt_number > 1 and elapsed > 2 * self._stall)
        )


async def require_success(vendor: Vendor, response: httpx.Response) -> None:
    if not response.is_success:
        await response.aread()
        wait = response.headers.get("retry-after")
        raise rejection(vendor, response.status_code, response.text, wait)


def _pause(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = error.retry_after if isinstance(error, VendorError) else None
    return asked or BACKOFF(state)


def _sleep(seconds: float, cancelled: Event) -> None:
    if cancelled.wait(seconds):
        raise CancelledError
