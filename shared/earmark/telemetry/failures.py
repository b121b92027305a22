"""An exception as types, codes and stacks. Its text is left out, as it may quote a paper."""

import errno
from collections.abc import Iterator
from traceback import walk_tb


def type_name(error: BaseException) -> str:
    kind = type(error)
    return f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")


def summary(error: BaseException) -> str:
    """Its type, and the system's or the database's code for it: `OSError (ENOSPC)`."""
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)
    if isinstance(error, OSError) and isinstance(error.errno, int):
        code = errno.errorcode.get(error.errno)
    return f"{type_name(error)} ({code})" if code else type_name(error)


def stack_trace(error: BaseException) -> str:
    """Each exception of the chain with its frames, the first cause first."""
    return "\n".join(_lines(error, set()))


def _lines(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    # A hidden context is shown too: it is hidden for its text, and its type is often the reason.
    causes = [error.__cause__ or error.__context__]
    if isinstance(error, BaseExceptionGroup):
        causes += error.exceptions
    for cause in causes:
        if cause and id(cause) not in seen:
            yield from _lines(cause, seen)
    yield "Traceback (most recent call last):"
    for frame, line in walk_tb(error.__traceback__):
        yield f'  File "{frame.f_code.co_filename}", line {line}, in {frame.f_code.co_name}'
    yield summary(error)
