"""Steadying the type sizes of recognised pages, which OCR measures by each line's ink."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean, median

from earmark_ingest.pdf.page import Line, shared_width


def even_sizes(lines: Sequence[Line]) -> None:
    recognised = [line for line in lines if line.page.recognised]
    if not recognised:
        return
    long = sorted(recognised, key=lambda line: len(line.text))[len(recognised) // 2 :]
    height, width = median(map(_height, long)), median(map(_letter_width, long))
    typeset = [line.size for line in lines if not line.page.recognised and len(line.text) > 30]
    usual = median(typeset) if len(typeset) > 5 else round(height, 1)
    for stack in _stacks(recognised):
        # Line by line, one title or paragraph could be rounded to both sides of a step.
        scale = median(_scale(line, height, width) for line in stack)
        for line in stack:
            line.size = round(usual * round(scale * 5) / 5, 1)
            line.top, line.bottom = line.base - 0.78 * line.size, line.base + 0.22 * line.size


def _scale(line: Line, height: float, width: float) -> float:
    """A size stands out only if the height and the width of the letters agree that it does."""
    low, high = sorted((_height(line) / height, _letter_width(line) / width))
    is_larger = low > 1.1 and high > 1.2 and len(line.text) > 3
    return min((low + high) / 2, 1.3 * low) if is_larger else 0.8 if high < 0.9 else 1


def _stacks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Lines of about one height, each close under the one before."""
    for _, on_page in groupby(lines, lambda line: line.page.number):
        stacks: list[list[Line]] = []
        for line in on_page:
            stack = next((each for each in reversed(stacks) if _goes_on(each[-1], line)), None)
            if stack is None:
                stacks.append(stack := [])
            stack.append(line)
        yield from stacks


def _goes_on(upper: Line, line: Line) -> bool:
    is_under = shared_width(upper, line) > 0 and line.base - upper.base < 1.6 * upper.size
    return is_under and upper.font == line.font and 0.92 < _height(line) / _height(upper) < 1.08


def _height(line: Line) -> float:
    return fmean([run.size for run in line.runs], [len(run.text) for run in line.runs])


def _letter_width(line: Line) -> float:
    return max(line.right - line.left, 1) / len(line.text)
