"""TeX's mathematics fonts, whose glyphs older files name only by their places in the font."""

import re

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
    | _table("\x00\x10\x12\x01\x11\x13!\x02\x14h\x03\x15i", "((())))[[[]]]")
)
_FONTS = (
    (re.compile(r"CMMIB?\d|AdvP4C4E51"), _ITALICS),
    (re.compile(r"CMB?SY\d|[tp]xsy$"), _SYMBOLS),
    (re.compile(r"CMEX\d|[tp]xex$"), _EXTENSION),
)


def tex_characters(font: str) -> dict[int, int]:
    """The true character for each stated one that this font does not have."""
    return next((table for name, table in _FONTS if name.search(font)), {})
