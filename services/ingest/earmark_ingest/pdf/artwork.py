"""All that a page draws besides text."""

from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw

from earmark_ingest.pdf import pdfium
from earmark_ingest.pdf.frame import Frame
from earmark_ingest.pdf.page import Rect
from earmark_ingest.pdf.pdfium import Flags, Floats, Ints

_MOST = 200
"""Of each kind, the largest first. A plot can have a million points."""
_MOST_OUTLINES = 2000


class Artwork(NamedTuple):
    rules: list[Rect]
    pictures: list[Rect]
    grounds: Floats
    """Where white text would show."""
    outlines: Floats
    """Shapes about as tall as a line of text."""
    images: Ints
    """PDFium's objects."""


def find_artwork(objects: Ints, frame: Frame) -> Artwork:
    kinds = pdfium.kinds(objects.tolist())
    drawn = objects[kinds != raw.FPDF_PAGEOBJ_TEXT]
    rects = frame.rects(pdfium.bounds(drawn.tolist()))
    width, height = rects[:, 2] - rects[:, 0], rects[:, 3] - rects[:, 1]
    area = width * height
    rules = np.flatnonzero((height < 3.5) & (width > height + 1.5))
    solid = np.flatnonzero((height > 6) & (width > 6))
    largest = solid[np.argsort(-area[solid])[:_MOST]]
    is_part = area[largest] < 0.6 * np.prod(frame.sides)
    is_coloured = ~is_white(pdfium.fills(drawn[largest].tolist()))
    return Artwork(
        rules=_listed(rects[rules[np.argsort(-width[rules])[:_MOST]]]),
        pictures=_listed(rects[largest[is_part | is_coloured]]),
        grounds=rects[largest[is_part & is_coloured]],
        outlines=rects[(height > 3.5) & (height < 40)][:_MOST_OUTLINES],
        images=objects[kinds == raw.FPDF_PAGEOBJ_IMAGE],
    )


def is_white(fills: Ints) -> Flags:
    white: Flags = fills[:, :3].min(axis=1) >= 250
    return white


def _listed(rects: Floats) -> list[Rect]:
    return list(map(Rect._make, rects.tolist()))
