"""TeX's fonts, whose glyphs older files name only by their places in the font."""

import re

from earmark_ingest.pdf.fonts import is_extension

_NOTHING = "\ufffd"


def table_of(places: str, characters: str) -> dict[int, int]:
    return dict(zip(map(ord, places), map(ord, characters), strict=True))


_UNKNOWN = {code: code + 0xF700 for code in range(ord("!"), ord("*"))}
"""A subset of a font is often numbered afresh from "!", so these are left to be known by shape."""
SYMBOLS = _UNKNOWN | table_of("012689;?[^_bcdefghijkpr", "′∞∈\u0338∀∃∅⊥∪∧∨⌊⌋⌈⌉{}⟨⟩|‖√∇")
# The tail of "↦" is a glyph of its own, and would be read as a 7.
SYMBOLS |= table_of("7", _NOTHING)
ITALICS = _UNKNOWN | table_of("?@`:;=", "⋆∂ℓ.,/")
EXTENSION = (
    dict.fromkeys(range(0x80), ord(_NOTHING))
    | table_of("PXQYRZS[T\\pqrsbcdefg", "∑∑∏∏∫∫⋃⋃⋂⋂√√√√ˆˆˆ˜˜˜")
    | table_of('\x00\x10\x12\x01\x11\x13!\x02\x14h"\x03\x15i#', "((())))[[[[]]]]")
    | table_of("\x08\x1an\x09\x1bo\x0c\x0d", "{{{}}}|‖")
)
_MATHABX = table_of("`´ˆ˘“ăąďěpqrstuP„«¨Ñ8{‰1˚˝B@ĂĎYX", "+−×±=<>≤≥()[]{}∈∼≈·→∞/≠′∗◦∂∀⊂⊆∪∩")
_FONTS = (
    (re.compile(r"CMMIB?\d|LMMathItalic|AdvP4C4E51"), ITALICS),
    (re.compile(r"CMB?SY\d|LMMathSymbols|[tp]xsys?$"), SYMBOLS),
    (re.compile(r"matha\d"), _MATHABX),
    (re.compile(r"MSBM\d"), table_of("~}", "ℏℏ")),
    (re.compile(r"MSAM\d"), table_of(".&6>", "≲≳≤≥")),
    (re.compile(r"AdvP4C4E74"), table_of("p", "√")),
    # The bar of a root is made of glyphs that this font calls ligatures.
    (re.compile(r"AdvP4C4E46"), EXTENSION | table_of("fi", 2 * _NOTHING)),
)


def tex_characters(font: str) -> dict[int, int]:
    """The true character for each stated one that this font does not have."""
    otherwise = EXTENSION if is_extension(font) else {}
    return next((table for name, table in _FONTS if name.search(font)), otherwise)
