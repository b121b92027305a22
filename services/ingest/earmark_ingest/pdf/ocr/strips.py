"""The image of one line, cleared of its neighbours' ink and measured."""

from dataclasses import dataclass

import cv2
import numpy as np

from earmark_ingest.pdf.ocr.engine import Pixels
from earmark_ingest.pdf.ocr.upright import cut_out, sides
from earmark_ingest.pdf.pdfium import Flags, Floats

_FAINTEST = 160
_MARGIN = 0.25
"""Of a box's height, on each side: enough to see what belongs to the lines around it."""


@dataclass(frozen=True, slots=True, eq=False)
class Strip:
    """Lengths are in pixels. A blot is a connected piece of ink: most often, one letter."""

    pixels: Pixels
    origin: tuple[float, float]
    """Where its top left corner is on the page."""
    base: float
    height: float
    """Of capitals and tall letters."""
    stroke: float
    """How thick its strokes are."""
    lefts: Floats
    """Of each blot, in order."""
    rights: Floats
    tops: Floats
    """How far each reaches above the baseline, as a share of `height`."""
    bottoms: Floats


def cut_strip(image: Pixels, box: Floats) -> Strip | None:
    """None if the box holds no ink of its own."""
    (width,), (height,) = sides(box[None])
    if width < 5 * height:
        # So short a box gets its slope from the shapes of its letters.
        box = box.mean(axis=0) + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    margin = _MARGIN * height
    pixels = _black_on_white(cut_out(image, box, width + 2 * margin, height + 2 * margin))
    # A hairline fades or breaks, and would leave its letter in two blots.
    ink = cv2.morphologyEx((pixels < _FAINTEST).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 1)))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    left, top, across, down, area = np.asarray(stats, float)[1:].T
    right, bottom, middle = left + across, top + down, left + across / 2

    rows, columns = pixels.shape
    is_cut = ((top == 0) & (bottom < rows / 2)) | ((bottom == rows) & (top > rows / 2))
    is_own = ~is_cut & (middle > margin) & (middle < columns - margin)
    if not is_own.any():
        return None
    is_letter = is_own & (down >= 0.45 * np.percentile(down[is_own], 90))
    base = _baseline(middle[is_letter], bottom[is_letter], down[is_letter])
    tops, bottoms = base(middle) - top, base(middle) - bottom
    tall = _tall_letters(tops[is_letter], bottoms[is_letter])
    # Further out are the commas of the line above, and the dots of the line below.
    is_own &= (bottoms < 1.18 * tall) & ((tops > -0.1 * tall) | (bottoms > -0.38 * tall))

    pixels[_widened(_painted(labels, ~is_own)) & ~_painted(labels, is_own)] = 255
    # What touches a letter of the next line is one blot with it, and is cut back.
    rises = (base(np.arange(columns)) - np.arange(rows)[:, None]) / tall
    is_joined = _painted(labels, (tops > 1.45 * tall) & (bottoms < 0.3 * tall))
    pixels[(rises < -0.4) | ((rises > 1.05) & _widened(is_joined))] = 255
    kept = np.flatnonzero(is_own & (area > (tall / 14) ** 2))
    kept = kept[np.argsort(left[kept])]
    if not len(kept):
        return None
    x, y = box.mean(axis=0)
    return Strip(
        pixels,
        origin=(x - columns / 2, y - rows / 2),
        base=float(base(columns / 2)),
        height=tall,
        stroke=_stroke(pixels),
        lefts=left[kept],
        rights=right[kept],
        tops=tops[kept] / tall,
        bottoms=bottoms[kept] / tall,
    )


def _black_on_white(pixels: Pixels) -> Pixels:
    """Most of a strip is paper, of whatever shade."""
    darkest, paper, lightest = np.percentile(pixels, [1, 50, 99])
    ink = darkest if paper - darkest >= lightest - paper else lightest
    shades = 255 * (np.arange(256) - ink) / ((paper - ink) or 1)
    return cv2.LUT(pixels, shades.clip(0, 255).astype(np.uint8))


def _painted(labels: Pixels, chosen: Flags) -> Flags:
    """The pixels of the chosen blots. Label 0 is the paper."""
    return np.append(False, chosen).take(labels)


def _widened(blots: Flags) -> Flags:
    """With their grey edges."""
    return np.asarray(cv2.dilate(blots.astype(np.uint8), np.ones((3, 3))) > 0)


def _stroke(pixels: Pixels) -> float:
    """The ink over the number of times that a row of pixels enters it."""
    ink = 1 - pixels / 255
    ink[pixels > 220] = 0
    return float(2 * ink.sum() / max(np.abs(np.diff(ink)).sum(), 1))


def _baseline(middles: Floats, bottoms: Floats, heights: Floats) -> np.poly1d:
    """The curve that most letters stand on. A line bends near the spine of a book."""
    height = np.percentile(heights, 80)
    # Raised figures can outnumber the letters of a short line.
    low = bottoms[bottoms > np.percentile(bottoms, 80) - 0.42 * height]
    curve = np.poly1d(np.percentile(low, 40, method="nearest"))
    for degree in (1, 2, 2):
        stands = np.abs(bottoms - curve(middles)) < 0.15 * height
        if len(np.unique(middles[stands])) > 10 * degree:
            curve = np.poly1d(np.polyfit(middles[stands], bottoms[stands], degree))
    return curve


def _tall_letters(tops: Floats, bottoms: Floats) -> float:
    standing = tops[np.abs(bottoms) <= max(0.15 * np.median(tops), np.abs(bottoms).min())]
    # Anything taller has run into the line above.
    tallest = standing[standing <= 1.7 * np.median(standing)].max(initial=1)
    return float(np.median(standing[np.abs(standing - tallest) <= 0.15 * tallest].tolist() or 1))
