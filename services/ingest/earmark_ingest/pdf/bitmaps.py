"""TeX's bitmap fonts, which have no names and give each glyph only as its place in the font.

Read as stated, "|G|" would be "jGj" and "i ∈ I" would be "i 2 I".
"""

from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from earmark_ingest.pdf.pdfium import Floats, Ints
from earmark_ingest.pdf.runs import Glyphs
from earmark_ingest.pdf.tex import EXTENSION, ITALICS, SYMBOLS, table_of


class Ink(NamedTuple):
    width: float
    height: float
    depth: float
    """How much of its height is under the baseline."""


class Layout(NamedTuple):
    name: str
    characters: dict[int, int]
    telltales: dict[str, Ink]
    """In ems, glyphs that look unlike what a text font has in their places."""


def _from(start: int, characters: str) -> dict[int, int]:
    return dict(enumerate(map(ord, characters), start))


_CAPITAL_GREEK = _from(1, "∆ΘΛΞΠΣΥΦ")
_LIGATURES = _from(0x0B, "ﬀﬁﬂﬃﬄ") | _from(0x1B, "ﬀﬁﬂﬃﬄ")
_OLD_TEXT = _LIGATURES | _CAPITAL_GREEK | table_of('{|\\"', "–—“”")
_NEW_TEXT = _LIGATURES | table_of("\x10\x11\x15\x16", "“”–—")
_LAYOUTS = (
    Layout(
        "CMSY",
        SYMBOLS | _from(0, "−·×∗÷⋄±∓⊕⊖⊗⊘⊙○◦•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒") | table_of("n", "∖"),
        {
            "\x00": Ink(0.61, 0.04, -0.23), "\x01": Ink(0.11, 0.11, -0.2),
            "\x02": Ink(0.48, 0.48, 0), "\x14": Ink(0.61, 0.77, 0.14),
            "\x15": Ink(0.61, 0.77, 0.14), "!": Ink(0.87, 0.36, -0.07),
            "0": Ink(0.23, 0.52, -0.04), "1": Ink(0.89, 0.45, 0.01), "2": Ink(0.5, 0.58, 0.04),
            "f": Ink(0.33, 1, 0.25), "g": Ink(0.33, 1, 0.25), "j": Ink(0.04, 1, 0.25),
            "k": Ink(0.24, 1, 0.25),
        },
    ),
    Layout(
        "CMMI",
        ITALICS | _CAPITAL_GREEK | _from(0x0B, "αβγδεζηθικλμνξπρστυφχψωεϑϖρςφ"),
        {
            "\x0b": Ink(0.56, 0.45, 0.01), "\x0c": Ink(0.54, 0.9, 0.19),
            "\x12": Ink(0.4, 0.71, 0.01), "\x15": Ink(0.49, 0.7, 0.01),
            "\x16": Ink(0.54, 0.66, 0.22), "\x1b": Ink(0.53, 0.44, 0.01),
            ":": Ink(0.11, 0.11, 0), ";": Ink(0.12, 0.3, 0.19), "=": Ink(0.36, 1, 0.25),
        },
    ),
)  # fmt: skip
_TOLERANCE = 0.06
"""In ems: two or three dots of a bitmap."""


def read_bitmap_fonts(
    glyphs: Glyphs, fonts: Sequence[str], inks: Callable[[Ints], Floats]
) -> list[str]:
    """Puts their glyphs right, and gives the fonts' names with those of mathematics filled in.

    `inks` gives the left, top, right and bottom of the glyphs at some indices.
    """
    return [name or _read(glyphs, index, inks) for index, name in enumerate(fonts)]


def _read(glyphs: Glyphs, font: int, inks: Callable[[Ints], Floats]) -> str:
    members = np.flatnonzero(glyphs.font == font)
    if not len(members):
        return ""
    codes = glyphs.code[members]
    distinct, firsts = np.unique(codes, return_index=True)
    left, top, right, bottom = inks(members[firsts]).T
    measures = np.stack([right - left, bottom - top, bottom - glyphs.base[members[firsts]]], 1)
    drawn = dict(zip(map(chr, distinct.tolist()), map(Ink._make, measures.tolist()), strict=True))
    name, table = "", _text_layout(codes)
    if "_" not in drawn and all(ink.depth > 0.9 * ink.height > 0 for ink in drawn.values()):
        name, table = "CMEX", EXTENSION
    for layout in _LAYOUTS:
        if size := _size_as(layout, drawn):
            name, table = layout.name, layout.characters
            # It was taken from the ink, as if that were of letters.
            glyphs.size[members] = size
    glyphs.code[members] = [table.get(code, code) for code in codes.tolist()]
    return name


def _text_layout(codes: Ints) -> dict[int, int]:
    """A font that has TeX's "fi" among its words has the rest of that layout."""
    if len(codes) <= 30 or np.isin(codes, list(b"aeinorst")).mean() <= 0.4:
        return {}
    # In the older layout a dash has the place of "{", so there is no "}" to close it.
    is_old = 0x0C in codes or (ord("{") in codes and ord("}") not in codes)
    return _OLD_TEXT if is_old else _NEW_TEXT if 0x1C in codes else _LIGATURES


def _size_as(layout: Layout, drawn: dict[str, Ink]) -> float | None:
    """The size of the font, if most of the layout's telltales that it has look as they should."""
    pairs = [(drawn[place], ink) for place, ink in layout.telltales.items() if place in drawn]
    sizes = [size for found, known in pairs if (size := _size_of(found, known))]
    return round(median(sizes), 1) if len(sizes) > len(pairs) / 2 else None


def _size_of(found: Ink, known: Ink) -> float | None:
    size = max(found) / max(known)
    slack = _TOLERANCE * size * min(1, 2 * max(known))
    is_alike = all(abs(one - other * size) < slack for one, other in zip(found, known, strict=True))
    return size if is_alike else None
