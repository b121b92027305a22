"""Steadying the type sizes of recognised pages, which OCR measures by each line's ink."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from earmark_ingest.pdf.page import Font, Page, Run


def with_even_sizes(pages: Sequence[Page]) -> Sequence[Page]:
    """A size stands out only if the height and the width of the letters agree that it does."""
    runs = [run for page in pages if page.recognised for run in page.runs]
    if not runs:
        return pages
    long = sorted(runs, key=lambda run: len(run.text))[len(runs) // 2 :]
    height, width = median(run.size for run in long), median(map(_letter_width, long))
    typeset = [r.size for p in pages if not p.recognised for r in p.runs if len(r.text) > 30]
    usual = median(typeset) if len(typeset) > 5 else round(height, 1)

    def even(run: Run) -> Run:
        low, high = sorted((run.size / height, _letter_width(run) / width))
        scale = (
            min((low + high) / 2, 1.3 * low)
            if low > 1.15 or (low > 1.05 and high > 1.3 and low + high > 2.5) or high < 0.86
            else 1
        )
        return run._replace(size=usual * max(round(scale * 5), 3) / 5, font=Font())

    return [replace(p, runs=list(map(even, p.runs))) if p.recognised else p for p in pages]


def _letter_width(run: Run) -> float:
    return max(run.right - run.left, 1) / max(len(run.text.strip()), 1)
