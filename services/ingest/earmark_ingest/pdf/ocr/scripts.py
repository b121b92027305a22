"""Reading a line with its raised and lowered characters, which the model takes for plain ones."""

import unicodedata
from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

import cv2
import numpy as np

from earmark_ingest.pdf.ocr.engine import Pixels, Reading, read_line
from earmark_ingest.pdf.ocr.mending import with_spaces
from earmark_ingest.pdf.ocr.strips import Strip
from earmark_ingest.pdf.pdfium import Flags

_LEAST_CONFIDENCE = 0.5
_HIGH_SIGNS = set("'\"`‘’“”′″°%^~™")

# As shares of the height of tall letters.
_ABOVE, _BELOW, _MARGIN = 1.4, 0.6, 0.3
_LEAST_RAISED, _LEAST_LOWERED = 0.36, 0.55
_SPACE = 0.3


class Stretch(NamedTuple):
    """A part of a line that is all on one baseline."""

    left: int
    right: int
    rise: float = 0
    """Above the line's own baseline, as a share of the height of tall letters."""
    height: float = 1
    text: str = ""


def read_strip(strip: Strip) -> list[Stretch]:
    """A line with scripts is read again, with those set on its baseline at full size."""
    whole = Stretch(int(strip.lefts[0]), int(strip.rights.max()))
    plain = _read(_levelled(strip, whole))
    if plain.confidence < _LEAST_CONFIDENCE or not plain.text.strip():
        return []
    strip = _stacked(strip)
    shifts = _raised(strip, plain).astype(int) - _lowered(strip, plain)
    if not shifts.any():
        return [whole._replace(text=f" {plain.text.strip()}")]
    groups = groupby(range(len(shifts)), shifts.__getitem__)
    return _read_apart(strip, [_stretch(strip, list(blots), shift) for shift, blots in groups])


def _read(line: Pixels) -> Reading:
    return with_spaces(read_line(line), line)


def _raised(strip: Strip, plain: Reading) -> Flags:
    heights = strip.tops - strip.bottoms
    raised: Flags = (strip.bottoms > 0.3) & (heights > _LEAST_RAISED)
    for blot in np.flatnonzero(raised).tolist():
        # A quotation mark can be as tall as a small figure, and a raised 0 be read as degrees.
        sign = _character_at(strip, blot, plain)
        follows_figure = blot > 0 and raised[blot - 1]
        raised[blot] = sign not in _HIGH_SIGNS or (sign == "°" and follows_figure)
    is_high = strip.bottoms > 0.12
    is_minus = (heights < 0.2) & (strip.bottoms > 0.6)
    raised[:-1] |= is_minus[:-1] & raised[1:]
    for high, group in groupby(range(len(raised)), is_high.__getitem__):
        if high and (figures := [blot for blot in group if raised[blot]]):
            # With the commas and dashes between them.
            raised[figures[0] : figures[-1]] = True
    return raised


def _lowered(strip: Strip, plain: Reading) -> Flags:
    """Letters with tails also hang below the line, but reach as high as other small letters."""
    tops, bottoms = strip.tops, strip.bottoms
    small_letters = np.percentile(tops[(np.abs(bottoms) < 0.1) & (tops > 0.5)].tolist() or [0], 25)
    is_low = (bottoms < -0.12) & (tops < min(small_letters - 0.1, 0.62))
    lowered: Flags = is_low & (tops - bottoms > _LEAST_LOWERED)
    for blot in np.flatnonzero(lowered).tolist():
        lowered[blot] = _character_at(strip, blot, plain) not in ",.;"
    return lowered


def _stacked(strip: Strip) -> Strip:
    """Each blot reaches as far as any over or under it: the rest of ?, %, i or a broken letter."""
    lefts, rights, widths = strip.lefts, strip.rights, strip.rights - strip.lefts
    shared = np.minimum.outer(rights, rights) - np.maximum.outer(lefts, lefts)
    offsets = np.abs(np.subtract.outer(lefts + rights, lefts + rights)) / 2
    stack = (shared > 0.7 * widths[:, None]) | (offsets < 0.33 * np.maximum.outer(widths, widths))
    return replace(
        strip,
        tops=np.where(stack, strip.tops, -np.inf).max(axis=1),
        bottoms=np.where(stack, strip.bottoms, np.inf).min(axis=1),
    )


def _character_at(strip: Strip, blot: int, plain: Reading) -> str:
    middle = (strip.lefts[blot] + strip.rights[blot]) / 2 - strip.lefts[0] + _MARGIN * strip.height
    distances = np.abs(np.array(plain.places) - middle) / strip.height
    # The model puts % anywhere along its width, and its first ring may be nearer to a figure.
    distances[[character == "%" for character in plain.text]] -= 0.6
    return plain.text[distances.argmin()]


def _stretch(strip: Strip, blots: list[int], shift: int) -> Stretch:
    left, right = int(strip.lefts[blots[0]]), int(strip.rights[blots].max())
    if not shift:
        return Stretch(left, right)
    tallest = max(blots, key=strip.tops.__getitem__)
    top, bottom = float(strip.tops[tallest]), float(strip.bottoms[tallest])
    return Stretch(left, right, bottom, min(max(top - bottom, 0.5), 0.75))


def _read_apart(strip: Strip, stretches: Sequence[Stretch]) -> list[Stretch]:
    images = [_levelled(strip, stretch) for stretch in stretches]
    text, _, places = _read(np.hstack(images))
    ends = np.cumsum([image.shape[1] for image in images[:-1]]).tolist()
    texts = [""] * len(stretches)
    for character, place in zip(text, places, strict=True):
        texts[bisect(ends, place)] += character
    gaps = [after.left - before.right for before, after in pairwise(stretches)]
    spaces = [" ", *(" " * (gap > _SPACE * strip.height) for gap in gaps)]
    return [
        stretch._replace(text=_bare(text) if stretch.rise else space + text.strip())
        for stretch, space, text in zip(stretches, spaces, texts, strict=True)
        if text.strip()
    ]


def _bare(script: str) -> str:
    return unicodedata.normalize("NFKC", script).replace(" ", "")


def _levelled(strip: Strip, stretch: Stretch) -> Pixels:
    scale, margin = 1 / stretch.height, _MARGIN * strip.height
    pixels = strip.pixels[:, max(stretch.left - 1, 0) : stretch.right + 1]
    base = strip.base - stretch.rise * strip.height
    move = np.array([[scale, 0, margin], [0, scale, _ABOVE * strip.height - scale * base]])
    size = round(scale * pixels.shape[1] + 2 * margin), round((_ABOVE + _BELOW) * strip.height)
    return cv2.warpAffine(pixels, move, size, borderValue=255)
