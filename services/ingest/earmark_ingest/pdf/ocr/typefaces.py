"""Which lines are in bold type, and which in the typewriter font of code."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np

from earmark_ingest.pdf.ocr.strips import Strip
from earmark_ingest.pdf.page import Font
from earmark_ingest.pdf.pdfium import Floats

_STEPS = np.geomspace(0.65, 1.2, 300)
"""From one letter to the next, as shares of the height of tall letters."""
_WORD = re.compile(r"[^\W\d_]+[,.;:-]?")


def guess_fonts(strips: Sequence[Strip], texts: Sequence[str]) -> list[Font]:
    if not strips:
        return []
    looks = zip(_are_bold(strips), _are_code(strips, texts), strict=True)
    return [Font(bold=bold and not mono, mono=mono) for bold, mono in looks]


def _are_bold(strips: Sequence[Strip]) -> list[bool]:
    """Thicker than the page's text, and also for their size, since ink spreads in any size."""
    strokes, heights = np.array([(strip.stroke, strip.height) for strip in strips]).T
    letters = [len(strip.lefts) for strip in strips]
    thickness = strokes / np.median(np.repeat(strokes, letters))
    size = heights / np.median(np.repeat(heights, letters))
    return [bool(each) for each in thickness > 1.25 * np.maximum(np.sqrt(size), 1)]


def _are_code(strips: Sequence[Strip], texts: Sequence[str]) -> list[bool]:
    """The letters of a typewriter font stand at even steps."""
    steps = [
        _step(strip) if _is_latin(text) else 0 for strip, text in zip(strips, texts, strict=True)
    ]
    words = " ".join(compress(texts, steps)).split()
    if sum(bool(_WORD.fullmatch(word)) for word in words) >= 0.75 * len(words):
        # There is no such font here, or the paper was typed on a typewriter.
        return [False] * len(strips)
    known = np.outer([step for step in steps if step], [0.99, 1, 1.01]).ravel()
    listed = list(compress(strips, steps))
    # Down a listing and up again, since each line that is taken in has neighbours of its own.
    for strip in [*strips, *reversed(strips)]:
        if strip not in listed and _belongs(strip, listed, known):
            listed.append(strip)
    return [strip in listed for strip in strips]


def _is_latin(text: str) -> bool:
    """Figures, and the characters of East Asian scripts, are evenly spaced in any font."""
    return sum(character.isascii() and character.isalpha() for character in text) > len(text) / 3


def _step(strip: Strip) -> float:
    """0 unless the line is long enough to prove its step."""
    middles, steps = _middles(strip), _STEPS * strip.height
    if len(middles) < 9:
        return 0
    evenness = _evenness(middles, steps)
    # By chance, n letters reach an evenness of e at about one step in exp(n e²).
    is_even = evenness.max() > max(0.8, np.sqrt(8.5 / len(middles)))
    return float(steps[evenness.argmax()]) if is_even else 0


def _belongs(strip: Strip, listed: Sequence[Strip], steps: Floats) -> bool:
    """A short line must keep a known step, and a very short one be next to other code too."""
    middles = _middles(strip)
    if len(middles) > 2 and _evenness(middles, steps).max() < 0.88:
        return False
    return len(middles) > 5 or any(_adjoin(strip, other) for other in listed)


def _adjoin(one: Strip, other: Strip) -> bool:
    across, down = np.abs(np.subtract(one.origin, other.origin)) / other.height
    return bool(across < 8 and down < 4)


def _middles(strip: Strip) -> Floats:
    """Of whole, single letters. Brackets and stops stand to one side of their place."""
    widths = (strip.rights - strip.lefts) / strip.height
    is_letter = (widths > 0.45) & (widths < 1.2) & (strip.tops > 0.55) & (strip.bottoms < 0.15)
    return (strip.lefts + strip.rights)[is_letter] / 2


def _evenness(middles: Floats, steps: Floats) -> Floats:
    """For each step, 1 if all are whole steps apart, and near 0 if they are scattered."""
    evenness: Floats = np.abs(np.exp(2j * np.pi * middles / steps[:, None]).mean(axis=1))
    return evenness
