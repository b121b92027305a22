"""TeX's mathematics fonts, whose glyphs older files name only by their places in the font."""

import re

from earmark_ingest.pdf.fonts import is_extension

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
_DINGBAT = _table("♣", "|")
"""Some versions of Ghostscript take the bar for the dingbat that has its place."""
_FONTS = (
    (re.compile(r"CMMIB?\d|LMMathItalic|AdvP4C4E51"), _ITALICS),
    (re.compile(r"CMB?SY\d|LMMathSymbols|[tp]xsys?$"), _SYMBOLS | _DINGBAT),
    (re.compile(r"AdvP4C4E74"), _table("p", "√")),
    # The bar of a root is made of glyphs that this font calls ligatures.
    (re.compile(r"AdvP4C4E46"), _EXTENSION | _table("fi", 2 * _NOTHING)),
)


def tex_characters(font: str) -> dict[int, int]:
    """The true character for each stated one that this font does not have."""
    otherwise = _EXTENSION if is_extension(font) else {}
    return next((table for name, table in _FONTS if name.search(font)), otherwise)
