"""From glyphs to runs, with the spaces and accents put where they belong."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from earmark_ingest.pdf.page import Font, Run
from earmark_ingest.pdf.pdfium import Flags, Floats, Ints

# Gaps between glyphs, in ems.
_NO_SPACE = 0.04
_SURE_SPACE = 0.14
_MATHS_ROOM = 0.11
_LETTER_ROOM = 0.3
_RUN_GAP = 0.55

_COMBINING = str.maketrans(
    "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
)
_NEGATION, _ARROW = 0x0338, 0x20D7
_ACCENTS = [*_COMBINING, *_COMBINING.values(), _NEGATION, _ARROW]
_CLOSING = list(b".,;:)]")
_KERNED_FROM_J = list(b"abop")
_MOST_ACCENTS = 600


class Glyphs(NamedTuple):
    """An array for each property, with an item for each glyph."""

    code: Ints
    spaced: Flags
    left: Floats
    right: Floats
    base: Floats
    size: Floats
    font: Ints
    inset: Flags


def to_runs(glyphs: Glyphs, fonts: Sequence[Font], are_bitmaps: Flags) -> list[Run]:
    """`are_bitmaps` has an item for each of `fonts`."""
    glyphs = _with_accents_attached(glyphs)
    gap = (glyphs.left - np.roll(glyphs.right, 1)) / glyphs.size
    moved = np.abs(np.diff(glyphs.base, prepend=-1e6)) > 0.3
    restyled = (np.diff(glyphs.font, prepend=-1) != 0) | (np.diff(glyphs.size, prepend=0) != 0)
    is_maths = np.array([font.maths for font in fonts])[glyphs.font]
    # TeX leaves a little room after a script and after a slanted letter.
    is_loose = moved | np.roll(is_maths, 1)
    spaced = _spaces(
        glyphs.spaced, gap - _MATHS_ROOM * (is_loose & (gap < 0.2)), is_loose | restyled
    )
    # A bitmap font gives only the ink of its glyphs, which leaves gaps within words.
    is_bitmap = are_bitmaps[glyphs.font]
    # An optional hyphen that was not needed can leave a space of no width inside a word.
    is_abutting = (np.abs(gap) < 0.012) & (np.roll(glyphs.code, 1) != ord("f"))
    spaced &= ~(is_abutting & (glyphs.code >= ord("a")) & (glyphs.code <= ord("z")))
    spaced &= ~((moved | is_bitmap) & (gap < 0.3) & np.isin(glyphs.code, _CLOSING))
    is_kerned = (glyphs.code == ord("j")) & np.isin(np.roll(glyphs.code, 1), _KERNED_FROM_J)
    is_guessed = ~(glyphs.spaced | restyled) & (np.roll(glyphs.code, 1) != ord("f"))
    spaced &= ~(is_bitmap & (is_kerned | is_guessed) & (gap < 0.2))
    # Another pass may draw letters between two signs.
    is_parted = is_maths & (gap > _LETTER_ROOM)
    first = np.flatnonzero(moved | restyled | (gap > _RUN_GAP) | (gap < -3) | is_parted)

    codes = np.insert(glyphs.code, np.flatnonzero(spaced), ord(" ")).clip(0, 0x10FFFF)
    text = codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    cuts = [*(first + (np.cumsum(spaced) - spaced)[first]).tolist(), len(text)]
    columns = (
        map(text.__getitem__, map(slice, cuts, cuts[1:])),
        np.minimum.reduceat(glyphs.left, first).tolist(),
        np.maximum.reduceat(glyphs.right, first).tolist(),
        glyphs.base[first].tolist(),
        glyphs.size[first].tolist(),
        map(fonts.__getitem__, glyphs.font[first].tolist()),
        glyphs.inset[first].tolist(),
    )
    return list(map(Run._make, zip(*columns, strict=True)))


def _spaces(stated: Flags, gap: Floats, changed: Flags) -> Flags:
    """PDFium misses the spaces of tight lines, and puts one at every change of baseline."""
    tracked = (np.roll(gap, 1) > gap / 2) & (np.roll(gap, -1) > gap / 2)
    seen = (gap > _SURE_SPACE) & (changed | ~tracked)
    spaces: Flags = seen | (stated & (~changed | (gap > _NO_SPACE) | (gap < -1)))
    return spaces


def _mark_negations(glyphs: Glyphs) -> None:
    """TeX makes "∉" by printing a slash over "∈"."""
    code, left, right = glyphs.code, glyphs.left, glyphs.right
    for sign in np.flatnonzero(code == ord("∈")).tolist():
        near = np.arange(max(sign - 2, 0), min(sign + 3, len(code)))
        middle = (left[near] + right[near]) / 2
        is_over = (code[near] == ord("/")) & (left[sign] < middle) & (middle < right[sign])
        code[near[is_over]] = _NEGATION


def _with_accents_attached(glyphs: Glyphs) -> Glyphs:
    """An accent can be drawn at any time. It becomes a combining mark after the glyph under it."""
    _mark_negations(glyphs)
    is_accent = np.isin(glyphs.code, _ACCENTS)
    accents = np.flatnonzero(is_accent)[:_MOST_ACCENTS]
    if not len(accents):
        return glyphs
    code, spaced, left, right, base, size, font, _ = glyphs
    order = np.arange(len(code), dtype=np.float64)
    for accent in accents.tolist():
        middle = (left[accent] + right[accent]) / 2
        is_under = (left < middle) & (middle < right) & (np.abs(base - base[accent]) < 0.6 * size)
        if len(under := np.flatnonzero(is_under & ~is_accent)):
            letter = under[np.abs(left[under] + right[under] - 2 * middle).argmin()]
            if (after := accent + 1) < len(code):
                spaced[after] = (spaced[accent] and after == letter) or (
                    left[after] - right[accent - 1] > _SURE_SPACE * size[after]
                )
            code[accent] = _COMBINING.get(int(code[accent]), code[accent])
            order[accent], spaced[accent] = letter + 0.5, False
            left[accent] = right[accent] = right[letter]
            base[accent], size[accent], font[accent] = base[letter], size[letter], font[letter]
    places = np.argsort(order)
    return Glyphs._make(array[places] for array in glyphs)
