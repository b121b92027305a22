"""Steadying the type sizes of recognised pages, which OCR measures by each line's ink."""

from collections.abc import Sequence
from statistics import fmean, median

from earmark_ingest.pdf.page import Line


def even_sizes(lines: Sequence[Line]) -> None:
    """A size stands out only if the height and the width of the letters agree that it does."""
    recognised = [line for line in lines if line.page.recognised]
    if not recognised:
        return
    long = sorted(recognised, key=lambda line: len(line.text))[len(recognised) // 2 :]
    height, width = median(map(_height, long)), median(map(_letter_width, long))
    typeset = [line.size for line in lines if not line.page.recognised and len(line.text) > 30]
    usual = median(typeset) if len(typeset) > 5 else round(height, 1)
    for line in recognised:
        low, high = sorted((_height(line) / height, _letter_width(line) / width))
        is_larger = low > 1.1 and high > 1.2 and len(line.text) > 3
        scale = min((low + high) / 2, 1.3 * low) if is_larger else 0.8 if high < 0.9 else 1
        line.size = round(usual * round(scale * 5) / 5, 1)
        line.top, line.bottom = line.base - 0.78 * line.size, line.base + 0.22 * line.size


def _height(line: Line) -> float:
    return fmean([run.size for run in line.runs], [len(run.text) for run in line.runs])


def _letter_width(line: Line) -> float:
    return max(line.right - line.left, 1) / len(line.text)
