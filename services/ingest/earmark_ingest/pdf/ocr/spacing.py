"""Putting back the spaces that the model misses, most often where the font changes."""

import re
from bisect import bisect

import numpy as np

from earmark_ingest.pdf.ocr.engine import Pixels, Reading

_MAY_PART = re.compile(r"[^\W\d_][^\W\d_]|[\w,.;][(\[]|[,;)][^\W\d_]")


def with_spaces(reading: Reading, line: Pixels) -> Reading:
    """Two letters are parted if the blank between them is like those between the line's words."""
    text, confidence, places = reading
    inked = np.flatnonzero(line.min(axis=0) < 128)
    blanks = np.diff(inked)
    if text.count(" ") < 3 or not len(blanks):
        return reading
    usual = np.median(np.sort(blanks)[-text.count(" ") :])
    for index in np.flatnonzero(blanks > max(0.75 * usual, len(line) / 8)):
        middle = float(inked[index] + blanks[index] / 2)
        cut = bisect(places, middle)
        # Places are rough, so a space that is one letter away may be this one.
        if 1 < cut < len(text) - 1 and _MAY_PART.match(text, cut - 1):
            is_known = text[cut + 1] == " " or (text[cut - 2] == " " and text[cut - 1].islower())
            if not is_known:
                text, places = f"{text[:cut]} {text[cut:]}", [*places[:cut], middle, *places[cut:]]
    return Reading(text, confidence, places)
