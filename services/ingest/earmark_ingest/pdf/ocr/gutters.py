"""Keeping the lines of one column apart from those of the next."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from earmark_ingest.pdf.ocr.engine import Pixels
from earmark_ingest.pdf.pdfium import Floats

_FEWEST_LINES = 6


def by_column(boxes: Floats, ink: Pixels) -> Floats:
    """In the order that a typeset file draws them: layout joins lines that are drawn in turn."""
    parts = np.array([part for box in boxes for part in _parted(box, ink)])
    (lefts, tops), rights = parts[:, 0].T, parts[:, 1, 0]
    slack, narrowest = np.median(parts[:, 3, 1] - tops) / 2, ink.shape[1] / 8
    is_long = rights - lefts > narrowest
    columns, margin = np.zeros(len(parts), int), -np.inf
    for left in np.sort(lefts[is_long]):
        is_flush = is_long & (lefts >= left) & (lefts < left + slack)
        if left > margin + narrowest and is_flush.sum() >= _FEWEST_LINES:
            margin = left
            columns += (lefts > left - slack) & (tops >= tops[is_flush].min())
    ordered: Floats = parts[np.argsort(columns, kind="stable")]
    return ordered


def _parted(box: Floats, ink: Pixels) -> Iterator[Floats]:
    """A box can run across a gutter."""
    (left, _), (right, _) = np.maximum([box.min(axis=0), box.max(axis=0)], 0).astype(int)
    y, height = round(box[:, 1].mean()), float(np.linalg.norm(box[3] - box[0]))
    core = ink[max(y - round(height / 4), 0) : y + round(height / 4), left:right]
    inked = np.flatnonzero(core.any(axis=0))

    def is_gutter(end: int, start: int) -> bool:
        # The labels of a list also have a clear strip after them.
        may_be = start - end > 0.55 * height and end > 4 * height
        middle = left + (end + start) // 2
        return start - end > 1.2 * height or (may_be and _is_clear(middle, y, height, ink))

    cuts = [
        sum(blank) / 2 / (right - left) for blank in pairwise(inked.tolist()) if is_gutter(*blank)
    ]
    along = box[1] - box[0]
    for start, end in pairwise([0, *cuts, 1]):
        yield box + np.outer([start, end - 1, end - 1, start], along)


def _is_clear(x: int, y: int, height: float, ink: Pixels) -> bool:
    """A gutter can be as narrow as a wide space, but is clear for several lines up or down."""
    half, reach = round(height / 6), round(6 * height)
    channel = ink[:, max(x - half, 0) : x + half]
    return not (channel[max(y - reach, 0) : y].any() and channel[y : y + reach].any())
