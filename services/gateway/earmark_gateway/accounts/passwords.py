"""Argon2id, with the library's parameters (RFC 9106's second choice)."""

import asyncio
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

_HASHER = PasswordHasher()
# Each hash takes 64 MB. On threads of their own, a crowd at sign-in holds up no listener's audio.
_THREADS = ThreadPoolExecutor(2, "passwords")


async def hashed(password: str) -> str:
    return await asyncio.wrap_future(_THREADS.submit(_HASHER.hash, _normal(password)))


async def matches(password: str, stored: str | None) -> bool:
    """Takes as long with nothing stored, so that the time does not tell whether there is."""
    if stored is None:
        await hashed(secrets.token_hex())
        return False
    try:
        return await asyncio.wrap_future(_THREADS.submit(_HASHER.verify, stored, _normal(password)))
    except VerificationError:
        return False


def _normal(password: str) -> str:
    """Keyboards differ in how they compose the same accented letter."""
    return unicodedata.normalize("NFKC", password)
