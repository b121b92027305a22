"""One limit on requests a minute for each vendor key and API, across all workers."""

import hashlib
import logging
import time
from dataclasses import dataclass
from functools import cache
from threading import Event
from typing import Literal

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import MovingWindowRateLimiter
from redis import Redis, RedisError

from earmark.providers.failures import failure, key_of
from earmark.providers.network import CancelledError
from earmark.vendors import Vendor

Api = Literal["chat", "speech", "transcription"]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Urgency:
    shares: tuple[float, ...]
    """The parts of the limit that a request counts against. What they leave is kept for others."""
    patience: float
    """The longest wait, in seconds, for the limiter or for a vendor's Retry-After."""


ANSWER = Urgency(shares=(1,), patience=5)
READING = Urgency(shares=(0.75, 1), patience=20)
"""Narration and cleaning, which a listener will soon need."""
EXPORT = Urgency(shares=(0.5, 0.75, 1), patience=2)
"""It waits in the queue, and not in a slot that narration needs."""
ALONE = Urgency(shares=(1,), patience=90)
"""A command that has the key to itself."""


class Limiter:
    def __init__(self, vendor: Vendor, api: Api, per_minute: int, redis: Redis | None) -> None:
        self._vendor = vendor
        self._per_minute = per_minute
        self._windows = _windows(redis)
        self._api = api

    def admit(self, urgency: Urgency, cancelled: Event) -> None:
        """Wait for a turn, or raise `VendorError` at once if none will come soon enough."""
        give_up = time.monotonic() + urgency.patience
        while wait := self._take_turn(urgency):
            if time.monotonic() + wait > give_up:
                raise failure(self._vendor, "rate_limited", retry_after=wait)
            if cancelled.wait(wait):
                raise CancelledError

    def _take_turn(self, urgency: Urgency) -> float:
        """Zero if the request may go, else the seconds until it is worth asking again."""
        account = f"{self._vendor.base_url} {key_of(self._vendor)}".encode()
        name = f"{hashlib.sha256(account).hexdigest()[:32]}/{self._api}"
        limits = [self._limit(share) for share in urgency.shares]
        try:
            # The wider limits are looked at first, so that a refusal uses up no narrower one.
            full = next((one for one in limits[1:] if not self._windows.test(one, name)), None)
            full = full or next((one for one in limits if not self._windows.hit(one, name)), None)
            if full is None:
                return 0
            return max(0.05, self._windows.get_window_stats(full, name).reset_time - time.time())
        except RedisError:
            log.warning("Redis is away, so only the vendor limits this request.")
            return 0

    def _limit(self, share: float) -> RateLimitItem:
        return RateLimitItemPerMinute(max(1, int(self._per_minute * share)), namespace=str(share))


@cache
def _windows(redis: Redis | None) -> MovingWindowRateLimiter:
    if redis is None:
        return MovingWindowRateLimiter(MemoryStorage())
    # The address is unused where there is a pool, which may be on a Unix socket.
    return MovingWindowRateLimiter(RedisStorage("redis://", redis.connection_pool, "vendor"))
