"""The numbers down the margins of a manuscript."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

from earmark_ingest.pdf.page import Run


def without_line_numbers(runs: Sequence[Run]) -> Sequence[Run]:
    numbers = [run for run in runs if len(run.text) <= 5 and run.text.strip().isdecimal()]
    if len(numbers) < 3:
        return runs
    words = [run for run in runs if len(run.text) > 12]
    dropped: set[Run] = set()
    for column in _columns(numbers):
        if _counts_lines(column, words):
            dropped.update(column)
    return [run for run in runs if run not in dropped] if dropped else runs


def _columns(numbers: Sequence[Run]) -> list[list[Run]]:
    columns: list[list[Run]] = []
    for run in sorted(numbers, key=lambda run: run.left):
        if not columns or run.left > columns[-1][0].right + 1:
            columns.append([])
        columns[-1].append(run)
    return [sorted(column, key=lambda run: run.base) for column in columns if len(column) >= 3]


def _counts_lines(column: Sequence[Run], words: Sequence[Run]) -> bool:
    """They rise evenly, clear of the text and alongside most of it. A list's labels skip lines."""
    steps = [int(after.text) - int(before.text) for before, after in pairwise(column)]
    step = median_low(steps)
    if step not in (1, 5, 10) or steps.count(step) < 0.75 * len(steps):
        return False
    left, right = column[1].left, column[1].right
    level = [run for run in words if column[0].base <= run.base <= column[-1].base]
    if sum(run.left < right and run.right > left for run in level) > 3 + len(level) / 10:
        return False
    after = [run for run in words if run.left > right]
    counted = after if after or step == 1 else words
    is_outermost = not any(run.right < left for run in words[::3]) or not counted
    return _is_alongside(column, step, counted) and (is_outermost or len(column) * step > 25)


def _is_alongside(column: Sequence[Run], step: int, words: Sequence[Run]) -> bool:
    reach = 14 * step
    rows = {round(run.base / 4) for run in words}
    beside = [row for row in rows if column[0].base - reach < row * 4 < column[-1].base + reach]
    return len(column) * step >= 0.6 * len(beside) and len(beside) >= 0.3 * len(rows)
