"""An exception as types, codes and stacks. Its text is kept only where it cannot quote a paper."""

import errno
import re
from collections.abc import Iterator
from traceback import format_tb

_IMPERSONAL = {
    # Worded by Earmark. Its other errors may quote a question or name a paper.
    "earmark.errors.EarmarkError",
    "earmark.quotas.OverQuotaError",
    "earmark.vendors.VendorError",
    # These name code.
    "AttributeError",
    "ImportError",
    "ModuleNotFoundError",
    "NameError",
    "UnboundLocalError",
    # These name a server or a table, and only their text tells a wrong password from a wrong host.
    "psycopg.OperationalError",
    "redis.exceptions.AuthenticationError",
    "redis.exceptions.ConnectionError",
    "sqlite3.OperationalError",
    "ssl.SSLCertVerificationError",
}
# The rest of a password that has an unescaped @ is taken for part of the host's name.
_BEFORE_A_HOST = re.compile(r"\S+@")


def type_name(error: BaseException) -> str:
    kind = type(error)
    return f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")


def summary(error: BaseException, *, with_text: bool = False) -> str:
    """Its type, its code, and its text if that is safe or asked for: `OSError (ENOSPC)`."""
    name, code = type_name(error), _code(error)
    kind = f"{name} ({code})" if code else name
    if with_text:
        return f"{kind}: {error}"
    if name in _IMPERSONAL:
        return _BEFORE_A_HOST.sub("…@", f"{kind}: {error}".partition("\n")[0])
    return kind


def _code(error: BaseException) -> object:
    """The system's, the database's or the HTTP server's."""
    # TLS and name look-ups keep numbers of their own in `errno`.
    if isinstance(error, OSError) and type(error).__module__ == "builtins":
        return errno.errorcode.get(error.errno) if isinstance(error.errno, int) else None
    status = getattr(getattr(error, "response", None), "status_code", None)
    return status or getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)


def stack_trace(error: BaseException, *, with_text: bool = False) -> str:
    """Each exception of the chain with its frames, the first cause first."""
    return "\n".join(
        "Traceback (most recent call last):\n"
        + "".join(format_tb(link.__traceback__))
        + summary(link, with_text=with_text)
        for link in _chain(error, set())
    )


def _chain(error: BaseException, seen: set[int]) -> Iterator[BaseException]:
    seen.add(id(error))
    # A hidden context is shown too: it is hidden for its text, and its type is often the reason.
    causes = [error.__cause__ or error.__context__]
    if isinstance(error, BaseExceptionGroup):
        causes += error.exceptions
    for cause in causes:
        if cause and id(cause) not in seen:
            yield from _chain(cause, seen)
    yield error
