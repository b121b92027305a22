"""TeX's fonts, whose glyphs older files name only by their places in the font."""

import re
from collections.abc import Sequence

import numpy as np

from earmark_ingest.pdf.fonts import is_extension
from earmark_ingest.pdf.runs import Glyphs

_NOTHING = "\ufffd"


def _table(places: str, characters: str) -> dict[int, int]:
    return dict(zip(map(ord, places), map(ord, characters), strict=True))


_UNKNOWN = {code: code + 0xF700 for code in range(ord("!"), ord("*"))}
"""A subset of a font is often numbered afresh from "!", so these are left to be known by shape."""
_SYMBOLS = _UNKNOWN | _table("012689;?[^_bcdefghijkpr", "′∞∈\u0338∀∃∅⊥∪∧∨⌊⌋⌈⌉{}⟨⟩|‖√∇")
_ITALICS = _UNKNOWN | _table("?@`:;=", "⋆∂ℓ.,/")
_EXTENSION = (
    dict.fromkeys(range(0x80), ord(_NOTHING))
    | _table("PXQYRZpqrsbcdefg", "∑∑∏∏∫∫√√√√ˆˆˆ˜˜˜")
    | _table('\x00\x10\x12\x01\x11\x13!\x02\x14h"\x03\x15i#', "((())))[[[[]]]]")
    | _table("\x08\x1an\x09\x1bo\x0c\x0d", "{{{}}}|‖")
)
_MATHABX = _table("`´ˆ˘“ăąďěpqrstuP„«¨Ñ8{‰1˚˝B@ĂĎYX", "+−×±=<>≤≥()[]{}∈∼≈·→∞/≠′∗◦∂∀⊂⊆∪∩")
_DINGBAT = _table("♣", "|")
"""Some versions of Ghostscript take the bar for the dingbat that has its place."""
_LIGATURES = _table("\x0b\x0c\x0d\x0e\x0f\x1b\x1c\x1d\x1e\x1f", "ﬀﬁﬂﬃﬄﬀﬁﬂﬃﬄ")
_OLD_TEXT = _LIGATURES | _table('{|\\"', "–—“”")
_NEW_TEXT = _LIGATURES | _table("\x10\x11\x15\x16", "“”–—")
_FONTS = (
    (re.compile(r"CMMIB?\d|LMMathItalic|AdvP4C4E51"), _ITALICS),
    (re.compile(r"CMB?SY\d|LMMathSymbols|[tp]xsys?$"), _SYMBOLS | _DINGBAT),
    (re.compile(r"matha\d"), _MATHABX),
    (re.compile(r"MSBM\d"), _table("~}", "ℏℏ")),
    (re.compile(r"MSAM\d"), _table(".&6>", "≲≳≤≥")),
    (re.compile(r"AdvP4C4E74"), _table("p", "√")),
    # The bar of a root is made of glyphs that this font calls ligatures.
    (re.compile(r"AdvP4C4E46"), _EXTENSION | _table("fi", 2 * _NOTHING)),
)


def tex_characters(font: str) -> dict[int, int]:
    """The true character for each stated one that this font does not have."""
    otherwise = _EXTENSION if is_extension(font) else {}
    return next((table for name, table in _FONTS if name.search(font)), otherwise)


def read_bitmap_fonts(glyphs: Glyphs, fonts: Sequence[str]) -> None:
    """They have no names. One that has TeX's "fi" among its words has the rest of that layout."""
    for index in (index for index, name in enumerate(fonts) if not name):
        is_in_font = glyphs.font == index
        codes = glyphs.code[is_in_font]
        if len(codes) > 30 and np.isin(codes, list(b"aeinorst")).mean() > 0.4:
            table = _OLD_TEXT if 0x0C in codes else _NEW_TEXT if 0x1C in codes else _LIGATURES
            glyphs.code[is_in_font] = [table.get(code, code) for code in codes.tolist()]
