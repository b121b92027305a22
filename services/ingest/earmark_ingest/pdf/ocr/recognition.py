"""From the image of a page to its runs, rules and pictures."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from earmark_ingest.pdf.file import PdfFile
from earmark_ingest.pdf.ocr.capitals import lift_capitals
from earmark_ingest.pdf.ocr.engine import Pixels
from earmark_ingest.pdf.ocr.gutters import by_column
from earmark_ingest.pdf.ocr.mending import with_numerals
from earmark_ingest.pdf.ocr.scan import Scan
from earmark_ingest.pdf.ocr.scripts import Stretch, read_strip
from earmark_ingest.pdf.ocr.strips import Strip, cut_strip
from earmark_ingest.pdf.ocr.typefaces import guess_fonts
from earmark_ingest.pdf.ocr.upright import set_upright, sides
from earmark_ingest.pdf.page import Font, Rect, Run
from earmark_ingest.pdf.pdfium import Floats

_LONG_SIDE = 3072
_TALL_LETTER = 0.69
"""In ems."""
_MOST_BLOTS = 200

cv2.setNumThreads(1)


def recognise(pdf: PdfFile, number: int) -> Scan:
    shown = np.asarray(pdf.image(number, _LONG_SIDE).convert("L"))
    image, boxes, turns, slant = set_upright(shown)
    if not len(boxes):
        return Scan()
    ink = _ink(image, boxes)
    capitals = list(lift_capitals(image, ink, boxes))
    cut = (cut_strip(image, box) for box in by_column(_level(boxes), ink))
    lines = [(strip, read) for strip in cut if strip and (read := read_strip(strip))]
    lines += capitals
    texts = ["".join(stretch.text for stretch in stretches) for _, stretches in lines]
    fonts = guess_fonts([strip for strip, _ in lines], texts)
    scale = max(pdf.page(number).size) / _LONG_SIDE
    runs = [
        run
        for (strip, stretches), font in zip(lines, fonts, strict=True)
        for run in _runs(strip, stretches, font, scale)
    ]
    return Scan(runs, *_artwork(ink, boxes, scale), turns, slant)


def _ink(image: Pixels, boxes: Floats) -> Pixels:
    """A fifth darker than the paper or, where print has faded, half as dark as the print."""
    in_lines = cv2.fillPoly(np.zeros_like(image), list(boxes.astype(np.int32)), 1) > 0
    paper, darkest = np.median(image), np.percentile(image[in_lines], 3)
    return np.asarray(image < max(0.8 * paper, (paper + darkest) / 2), np.uint8)


def _level(boxes: Floats) -> Floats:
    """Without the stamps and labels that run up the page."""
    widths, heights = sides(boxes)
    level: Floats = boxes[heights < 2 * np.maximum(widths, np.median(heights))]
    return level


def _runs(strip: Strip, stretches: Sequence[Stretch], font: Font, scale: float) -> Iterator[Run]:
    x, y = strip.origin
    for left, right, rise, height, text in stretches:
        size = height * strip.height / _TALL_LETTER
        lengths = x + left, x + right, y + strip.base - rise * strip.height, size
        start, end, base, size = (round(float(length * scale), 2) for length in lengths)
        yield Run(with_numerals(text), start, end, base, size, font)


def _artwork(ink: Pixels, boxes: Floats, scale: float) -> tuple[list[Rect], list[Rect]]:
    """The rules and pictures in what ink is left once the text is rubbed out."""
    for box in boxes.astype(np.int32):
        cv2.fillConvexPoly(ink, box, 0)
    blots = np.asarray(cv2.connectedComponentsWithStats(ink)[2])[1:, :4] * scale
    # The shadow of the scanner's lid runs along the edges, and would make one figure of the page.
    blots = blots[(blots[:, 2:] < 0.97 * scale * np.array(ink.shape[::-1])).any(axis=1)]
    rules, pictures = [], []
    for left, top, width, height in blots[np.argsort(-blots[:, 2])[:_MOST_BLOTS]].tolist():
        if width > 25 and height < 2 + width / 50:
            rules.append(Rect(left, top + height / 2, left + width, top + height / 2))
        elif min(width, height) > 12:
            pictures.append(Rect(left, top, left + width, top + height))
    return rules, pictures
