"""Formulas that are set as small black-and-white pictures, as in many older journals.

They cannot be read, but a run that stands for each lets it be announced in its place.
"""

from collections.abc import Sequence
from statistics import median
from typing import Any

import numpy as np

from earmark_ingest.pdf import pdfium
from earmark_ingest.pdf.characters import PICTURED
from earmark_ingest.pdf.frame import Frame
from earmark_ingest.pdf.page import Font, Rect, Run, around, shared_height, shared_width
from earmark_ingest.pdf.pdfium import Ints

_TALLEST = 30
_FEWEST, _MOST = 3, 3000


def pictured_formulas(source: Any, images: Ints, frame: Frame, runs: Sequence[Run]) -> list[Run]:
    """`source` is a pypdfium2 page, which draws `images` and whose text is `runs`."""
    if not (runs and _FEWEST <= len(images) <= _MOST):
        return []
    rects = frame.rects(pdfium.bounds(images.tolist()))
    small = np.flatnonzero((rects[:, 2:] - rects[:, :2] < (10 * _TALLEST, _TALLEST)).all(axis=1))
    stencils = rects[small[pdfium.bits_per_pixel(images[small].tolist(), source) == 1]]
    size = median([run.size for run in runs])
    areas = _joined(list(map(Rect._make, stencils.tolist())), size)
    # Some files draw their rules in the same way.
    return [_run(a, size) for a in areas if min(a.bottom - a.top, a.right - a.left) > size / 4]


def _run(area: Rect, size: float) -> Run:
    """One mark for a symbol, and two for more."""
    marks = PICTURED * (1 + (area.right - area.left > 2.5 * size))
    base = (area.top + area.bottom) / 2 + size / 4
    return Run(f" {marks}", area.left, area.right, base, size, Font(maths=True))


def _joined(glyphs: Sequence[Rect], size: float) -> list[Rect]:
    """Those of one formula are drawn in turn, side by side."""
    formulas: list[Rect] = []
    for glyph in glyphs:
        if formulas and _is_next(formulas[-1], glyph, size):
            glyph = around([formulas.pop(), glyph])
        formulas.append(glyph)
    return formulas


def _is_next(formula: Rect, glyph: Rect, size: float) -> bool:
    return shared_width(formula, glyph) > -0.7 * size and shared_height(formula, glyph) > -size / 10
