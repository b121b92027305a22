"""Putting right the slips that the model is known to make."""

import re
from bisect import bisect

import numpy as np

from earmark_ingest.pdf.ocr.engine import Pixels, Reading

_MAY_PART = re.compile(r"[^\W\d_][^\W\d_]|[\w,.;][(\[]|[,;)][^\W\d_]")
_ROMAN = re.compile(
    r"\b((?i:section|table|figure|chapter|part|phase|type|stage|grade|class)) ?(I[Il]{0,2})\b"
)


def with_spaces(reading: Reading, line: Pixels) -> Reading:
    """It misses some, most often where the font changes. Each wide blank should have one."""
    text, confidence, places = reading
    spaces = [index for index in range(1, len(text) - 1) if text[index] == " "]
    inked = np.flatnonzero(line.min(axis=0) < 128)
    blanks = np.diff(inked)
    if min(len(spaces), len(blanks)) < 3:
        return reading
    is_wide = blanks > max(0.75 * np.median(np.sort(blanks)[-len(spaces) :]), len(line) / 8)
    middles: list[float] = (inked[:-1] + blanks / 2)[is_wide].tolist()
    seen = [(places[index - 1] + places[index + 1]) / 2 for index in spaces]
    taken = {min(middles, key=lambda middle: abs(middle - place), default=0) for place in seen}
    for middle in sorted(set(middles) - taken):
        cut = bisect(places, middle)
        if cut and _MAY_PART.match(text, cut - 1):
            text, places = f"{text[:cut]} {text[cut:]}", [*places[:cut], middle, *places[cut:]]
    return Reading(text, confidence, places)


def with_numerals(text: str) -> str:
    """It reads II as Il."""
    return _ROMAN.sub(lambda found: f"{found[1]} {'I' * len(found[2])}", text)
