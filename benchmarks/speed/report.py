"""One line of the results, and the statistics that go into it."""

import math
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    earmark: str
    baseline: str = ""
    result: str = ""

    def __str__(self) -> str:
        return f"| {' | '.join(self)} |"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms" if abs(seconds) < 10 else f"{seconds:,.1f} s"


def compared(what: str, seconds: float, baseline: float) -> Row:
    return Row(what, duration(seconds), duration(baseline), f"{baseline / seconds:.2f} times")


def p95(values: Sequence[float]) -> float:
    return sorted(values)[math.ceil(len(values) * 0.95) - 1]


def timed(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started
