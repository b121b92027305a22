"""Bounds on guessing passwords and on making accounts, counted in Redis for all gateways."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import RedisStorage
from limits.strategies import MovingWindowRateLimiter
from redis import Redis, RedisError

from earmark.quotas import OverQuotaError
from earmark_gateway.state import RuntimeDep

# The first is the lower, so that no one address can lock a listener out of their account.
_TRIES_FROM_ONE_PLACE = RateLimitItemPerMinute(10, 15, "tries")
_TRIES_FROM_ANYWHERE = RateLimitItemPerMinute(30, 15, "tries")
# A whole campus can be behind one address, and a lecture hall signs up at once.
_FAILURES_OF_A_PLACE = RateLimitItemPerMinute(100, 15, "failures")
_SIGN_UPS_OF_A_PLACE = RateLimitItemPerHour(300, 1, "sign-ups")


class Throttle:
    def __init__(self, redis: Redis, address: str) -> None:
        self._redis = redis
        self._place = _place_of(address)

    def admit_try(self, target: str) -> None:
        """Counted before the password is looked at, whether or not there is such an account."""
        with self._windows() as windows:
            if self._place and not windows.test(_FAILURES_OF_A_PLACE, self._place):
                raise _refusal(windows, _FAILURES_OF_A_PLACE, self._place)
            for limit, name in self._tries(target):
                if not windows.hit(limit, name):
                    raise _refusal(windows, limit, name)

    def settle_try(self, target: str, *, right: bool) -> None:
        with self._windows() as windows:
            if right:
                for limit, name in self._tries(target):
                    windows.clear(limit, name)
            elif self._place:
                windows.hit(_FAILURES_OF_A_PLACE, self._place)

    def admit_sign_up(self) -> None:
        with self._windows() as windows:
            if self._place and not windows.hit(_SIGN_UPS_OF_A_PLACE, self._place):
                raise _refusal(windows, _SIGN_UPS_OF_A_PLACE, self._place)

    def _tries(self, target: str) -> list[tuple[RateLimitItem, str]]:
        account = hashlib.sha256(target.encode()).hexdigest()
        return [
            (_TRIES_FROM_ONE_PLACE, f"{account} {self._place}"),
            (_TRIES_FROM_ANYWHERE, account),
        ]

    @contextmanager
    def _windows(self) -> Iterator[MovingWindowRateLimiter]:
        try:
            storage = RedisStorage("redis://", self._redis.connection_pool, "accounts")
            yield MovingWindowRateLimiter(storage)
        except RedisError:
            raise HTTPException(
                503, "Passwords cannot be checked just now. Try again.", {"Retry-After": "5"}
            ) from None


def _refusal(windows: MovingWindowRateLimiter, limit: RateLimitItem, name: str) -> OverQuotaError:
    seconds = max(windows.get_window_stats(limit, name).reset_time - time.time(), 1)
    return OverQuotaError(f"Too many tries. Try again in {seconds // 60 + 1:.0f} min.", seconds)


def _place_of(address: str) -> str | None:
    """None for this machine: it is the operator, or a proxy that stands for everyone."""
    try:
        ip = ip_address(address)
    except ValueError:
        return address
    if isinstance(ip, IPv6Address):
        ip = ip.ipv4_mapped or ip
    if ip.is_loopback:
        return None
    # One household has a whole IPv6 /64.
    return str(ip if ip.version == 4 else IPv6Network((int(ip), 64), strict=False))


def _throttle(request: Request, runtime: RuntimeDep) -> Throttle:
    """uvicorn takes the address from X-Forwarded-For only if FORWARDED_ALLOW_IPS has the proxy."""
    return Throttle(runtime.bus.redis, request.client.host if request.client else "unknown")


ThrottleDep = Annotated[Throttle, Depends(_throttle)]
