"""Drop capitals, which the model that finds lines passes over or cuts in two."""

import re
from collections.abc import Iterator

import cv2
import numpy as np

from earmark_ingest.pdf.ocr.engine import Pixels, read_line
from earmark_ingest.pdf.ocr.scripts import Stretch
from earmark_ingest.pdf.ocr.strips import Strip, cut_strip
from earmark_ingest.pdf.pdfium import Floats

_CAPITAL = re.compile(r"[A-ZÀ-Þcosvwxz]")
"""Some letters have one shape in both cases."""


def lift_capitals(
    image: Pixels, ink: Pixels, boxes: Floats
) -> Iterator[tuple[Strip, list[Stretch]]]:
    """Each is read, and then rubbed out of the image and its ink."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    line = np.median(boxes[:, 3, 1] - boxes[:, 0, 1])
    widths, heights = np.asarray(stats)[:, 2:4].T
    is_sized = (heights > line) & (heights < 6 * line) & (widths < 1.6 * heights)
    for label in np.flatnonzero(is_sized):
        left, top, width, height, _ = stats[label]
        box = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * [width, height] + [left, top]
        if not _opens_lines(box, boxes):
            continue
        blot = cv2.dilate((labels == label).astype(np.uint8), np.ones((5, 5))) > 0
        strip = cut_strip(np.where(blot, image, np.uint8(255)), box.astype(float))
        if strip and (letter := _capital(strip)):
            image[blot], ink[blot] = np.median(image), 0
            yield strip, [Stretch(int(strip.lefts[0]), int(strip.rights.max()), text=f" {letter}")]


def _capital(strip: Strip) -> str:
    """Two letters that touch across lines make a tall blot too, but are not read as a capital."""
    text, confidence, _ = read_line(strip.pixels)
    return text.upper() if confidence > 0.8 and _CAPITAL.fullmatch(text) else ""


def _opens_lines(blot: Floats, boxes: Floats) -> bool:
    (left, top), _, (right, bottom), _ = blot
    starts, ends, middles = boxes[:, 0, 0], boxes[:, 1, 0], boxes[:, [0, 3], 1].mean(axis=1)
    reach = (bottom - top) / 2
    is_beside = (starts > left - reach) & (starts < right + reach) & (ends > right + 10 * reach)
    return bool((is_beside & (middles > top) & (middles < bottom)).sum() > 1)
