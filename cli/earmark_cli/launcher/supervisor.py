"""Child processes that are restarted when they die and stopped together."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from earmark.errors import EarmarkError

_GRACE_SECONDS = 4
_STEADY_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 30
_PR_SET_PDEATHSIG = 1


def earmark(*arguments: str) -> list[str]:
    """-P, because a folder of papers may hold files named like modules."""
    return [sys.executable, "-P", "-m", "earmark_cli", *arguments]


@dataclass
class Child:
    name: str
    command: Sequence[str]
    pass_fds: Sequence[int] = ()
    stops_last: bool = False
    process: subprocess.Popen[bytes] | None = field(default=None, init=False)
    started_at: float = field(default=0, init=False)
    pause: float = field(default=0, init=False)

    def start(self, environment: Mapping[str, str]) -> None:
        self.started_at = time.monotonic()
        self.process = subprocess.Popen(
            self.command,
            env=environment,
            stdin=subprocess.DEVNULL,
            # Logs go to standard error; all that comes here is Celery saying goodbye.
            stdout=subprocess.DEVNULL,
            pass_fds=self.pass_fds,
            # Its own group: Ctrl-C reaches only the supervisor, and a kill reaches grandchildren.
            process_group=0,
            preexec_fn=_die_with_parent if sys.platform == "linux" else None,
        )

    @property
    def has_died(self) -> bool:
        return self.process is not None and self.process.poll() is not None

    def kill(self) -> None:
        if self.process:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None


class Supervisor:
    """Within its `with` block, SIGINT, SIGTERM and SIGHUP ask it to stop."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        # glibc otherwise keeps freed memory for each of a worker's many threads.
        self._environment = {"MALLOC_ARENA_MAX": "2", **environment}
        self._children: list[Child] = []
        self._stopping = threading.Event()

    def __enter__(self) -> Self:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: self._stopping.set())
        return self

    def __exit__(self, *_: object) -> None:
        _stop([child for child in self._children if not child.stops_last])
        _stop(self._children)

    def start(self, child: Child) -> None:
        self._children.append(child)
        child.start(self._environment)

    def run_to_its_end(self, child: Child) -> None:
        """Exits if asked to stop first, or if the child fails, which says why itself."""
        self.start(child)
        assert child.process
        while (status := child.process.poll()) is None:
            if self._stopping.wait(0.05):
                raise SystemExit
        self._children.remove(child)
        if status < 0:
            raise EarmarkError(f"The {child.name} was killed. Is there enough free memory?")
        if status:
            raise SystemExit(status)

    def wait_until(self, condition: Callable[[], bool]) -> bool:
        """False if asked to stop first. A child that dies this early would only die again."""
        while not condition():
            if self._stopping.wait(0.05):
                return False
            for child in self._children:
                if child.has_died:
                    raise EarmarkError(f"The {child.name} could not start.")
        return True

    def keep_alive(self) -> None:
        while not self._stopping.wait(0.2):
            for child in self._children:
                self._revive(child)

    def _revive(self, child: Child) -> None:
        age = time.monotonic() - child.started_at
        if child.has_died:
            child.kill()
            # One that keeps dying young waits longer each time.
            young = age < _STEADY_SECONDS
            child.pause = min(child.pause * 2 + 1, _LONGEST_PAUSE_SECONDS) if young else 0
            print(f"The {child.name} stopped; starting it again.", file=sys.stderr, flush=True)
        if child.process is None and age >= child.pause:
            child.start(self._environment)


def _stop(children: Sequence[Child]) -> None:
    """Work that is cut short is found again at the next start."""
    running = [child.process for child in children if child.process]
    for process in running:
        process.terminate()
    deadline = time.monotonic() + _GRACE_SECONDS
    for process in running:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(max(deadline - time.monotonic(), 0))
    for child in children:
        child.kill()


def _die_with_parent() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
