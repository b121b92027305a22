"""Parsing in a process of its own, under time and memory caps.

A file can crash PDFium, or keep it busy for ever. Then only that process is lost, and the file's
owner is told why. Run as a module, this is that process.
"""

import contextlib
import gc
import logging
import os
import resource
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from queue import LifoQueue
from typing import Any, ParamSpec, TypeVar

from earmark import logs
from earmark_ingest.document import UnreadableError

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

SECONDS = 120
MEMORY = 2 << 30


class Parser:
    """One process, started when it is first needed and again after it dies.

    It is ended when it has had no work for `linger` seconds, which alone gives its memory back.
    """

    def __init__(
        self, seconds: float = SECONDS, memory: int = MEMORY, linger: float | None = None
    ) -> None:
        self._seconds, self._memory, self._linger = seconds, memory, linger
        self._ending: threading.Timer | None = None
        self._child: tuple[subprocess.Popen[bytes], Connection] | None = None
        self._lock = threading.Lock()

    def run(self, step: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self._lock:
            process, pipe = self._running()
            try:
                pipe.send((step, args, kwargs))
                if not pipe.poll(self._seconds):
                    self.close()
                    raise UnreadableError(
                        f"This file took longer than {self._seconds:g} seconds to read, the limit."
                    )
                outcome: T | UnreadableError = pipe.recv()
            except (EOFError, OSError):
                # Its pipe closes a moment before it can be waited for.
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(5)
                self.close()
                # These come from outside, and say nothing of the file.
                if process.returncode in (-signal.SIGTERM, -signal.SIGKILL):
                    raise InterruptedError("The process reading this file was killed.") from None
                raise UnreadableError(
                    "This file could not be read: it is damaged, or needs more than "
                    f"{self._memory >> 20:,} MB of memory, the limit."
                ) from None
            self._end_later()
        if isinstance(outcome, UnreadableError):
            raise outcome
        return outcome

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            process, _ = child
            process.kill()
            process.wait()

    def _end_later(self) -> None:
        def end() -> None:
            with self._lock:
                if self._ending is threading.current_thread():
                    self.close()

        if self._ending:
            self._ending.cancel()
        if self._linger is not None:
            self._ending = threading.Timer(self._linger, end)
            self._ending.daemon = True
            self._ending.start()

    def _running(self) -> tuple[subprocess.Popen[bytes], Connection]:
        if not self._child or self._child[0].poll() is not None:
            ours, theirs = Pipe()
            with theirs:
                # Not `multiprocessing.Process`, which cannot be given its own environment.
                process = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__, str(theirs.fileno()), str(self._memory)],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    env=_environment(),
                )
            self._child = process, ours
        return self._child


class Parsers:
    """A parser for each core. The one used last goes first, so only as many start as are needed."""

    def __init__(self, linger: float | None = None) -> None:
        self._all = [Parser(linger=linger) for _ in range(os.cpu_count() or 1)]
        self._idle: LifoQueue[Parser] = LifoQueue()
        for parser in self._all:
            self._idle.put(parser)
        self._threads = ThreadPoolExecutor(len(self._all))

    def __len__(self) -> int:
        return len(self._all)

    def run(self, step: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        parser = self._idle.get()
        try:
            return parser.run(step, *args, **kwargs)
        finally:
            self._idle.put(parser)

    def run_or(self, default: T, step: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a part of a file, whose loss need not fail the whole."""
        try:
            return self.run(step, *args, **kwargs)
        except UnreadableError:
            return default

    def map_or(self, default: T, step: Callable[..., T], *arguments: Iterable[Any]) -> Iterator[T]:
        return self._threads.map(partial(self.run_or, default, step), *arguments)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for parser in self._all:
            parser.close()


def _environment() -> dict[str, str]:
    """No keys, and one thread: each of numpy's would reserve memory that counts against the cap."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("EARMARK_") or name.startswith("EARMARK_LOG_")
    }
    return kept | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def _serve(pipe: Connection) -> None:
    # Looking for cycles among a paper's many small objects would take a tenth of the time.
    gc.set_threshold(200_000)
    while True:
        step, args, kwargs = pipe.recv()
        try:
            outcome = step(*args, **kwargs)
        except UnreadableError as error:
            outcome = error
        except MemoryError:
            os._exit(1)
        except Exception:
            log.exception("Reading a file failed")
            outcome = UnreadableError("Earmark could not make sense of this file's contents.")
        pipe.send(outcome)
        del args, kwargs, outcome
        gc.collect(0)


def _end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _main(descriptor: str, memory: str) -> None:
    logs.start("ingest")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # macOS refuses to cap memory.
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (int(memory), int(memory)))
    threading.Thread(target=_end_with_parent, args=(os.getppid(),), daemon=True).start()
    with contextlib.suppress(EOFError, ConnectionError):
        _serve(Connection(int(descriptor)))


if __name__ == "__main__":
    _main(*sys.argv[1:])
