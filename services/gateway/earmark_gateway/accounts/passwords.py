"""Argon2id, with the library's parameters (RFC 9106's second choice)."""

import asyncio
import secrets
import unicodedata
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial, wraps
from typing import ParamSpec, TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

P = ParamSpec("P")
T = TypeVar("T")

_HASHER = PasswordHasher()
_THREADS = ThreadPoolExecutor(2, "passwords")


def in_turn(work: Callable[P, T]) -> Callable[P, Awaitable[T]]:
    """Run whatever hashes a password on two threads of its own.

    A hash takes 64 MB, and a crowd at sign-in must hold up no listener's audio. A try is counted
    only when its turn comes, so right passwords that wait together do not fill the throttle.
    """

    @wraps(work)
    async def queued(*args: P.args, **kwargs: P.kwargs) -> T:
        call = partial(work, *args, **kwargs)
        return await asyncio.wrap_future(_THREADS.submit(copy_context().run, call))

    return queued


def hashed(password: str) -> str:
    return _HASHER.hash(_normal(password))


def matches(password: str, stored: str | None) -> bool:
    """Takes as long with nothing stored, so that the time does not tell whether there is."""
    if stored is None:
        hashed(secrets.token_hex())
        return False
    try:
        return _HASHER.verify(stored, _normal(password))
    except VerificationError:
        return False


def _normal(password: str) -> str:
    """Keyboards differ in how they compose the same accented letter."""
    return unicodedata.normalize("NFKC", password)
