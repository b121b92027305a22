"""The names that a file gives to the glyphs of its mathematics fonts.

PDFium knows Adobe's names but not TeX's, and for those gives the glyph's place in the font. Once a
font has been renumbered that says nothing, and "≠" would be read as "=". Some versions of
Ghostscript also state a wrong character for a glyph that they name rightly.
"""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import pypdf

from earmark_ingest.pdf.fonts import describe

_MISSTATED = {*range(0xA1, 0x100), ord("♣")} - set(map(ord, "±×÷·¬µ°§"))
UNLIKELY = frozenset({*b"!\"#$%&'", *_MISSTATED})
"""Formulas have little use for these. A renumbered font starts with the first."""

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma1 sigma tau upsilon phi chi psi omega"
).split()
_KNOWN = {name: chr(code) for code, name in enumerate(_GREEK, ord("α"))}
"""PDFium never gives the place of one of these, so that may be the true code of another glyph."""
_NAMED = dict(
    pair.split(":")
    for pair in (
        "negationslash:\u0338 vector:\u20d7 lscript:ℓ star:⋆ bardbl:‖ bar:| lessmuch:≪ "
        "greatermuch:≫ latticetop:⊤ epsilon1:ε phi1:φ theta1:ϑ rho1:ρ prime:′ similarequal:≃ "
        "mapsto:↦ circledot:⊙ angbracketleft:⟨ angbracketright:⟩ floorleft:⌊ floorright:⌋ "
        "ceilingleft:⌈ ceilingright:⌉ parenleft:( parenright:) bracketleft:[ bracketright:] "
        "braceleft:{ braceright:} slash:/ summation:∑ product:∏ integral:∫ radical:√ union:∪ "
        "intersection:∩ hat:ˆ tilde:˜ vextendsingle:| vextenddouble:‖ lessorsimilar:≲ "
        "greaterorsimilar:≳ lessorequalslant:≤ greaterorequalslant:≥"
    ).split()
)
_STATED = re.compile(rb"<([0-9a-fA-F]{2})>\s*(?:<\1>\s*)?<([0-9a-fA-F]{4})>")
_SIZE = re.compile(r"^/|(?:[bB]igg?|text|display|wide(?:r|st)?)\d?$")


class GlyphNames:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._fonts: dict[str, dict[int, int]] = {}
        self._seen: set[object] = set()

    @cached_property
    def _pages(self) -> Sequence[Any]:
        # pypdf raises many kinds of error on files whose pages PDFium reads well.
        with suppress(Exception):
            return list(pypdf.PdfReader(io.BytesIO(self._data)).pages)
        return []

    def known(self, font: str) -> dict[int, int]:
        """The true character for each wrong one, in a font that has been looked up."""
        return self._fonts.get(font, {})

    def look_up(self, page: int) -> None:
        with suppress(Exception):
            for link in self._pages[page - 1]["/Resources"]["/Font"].values():
                if link not in self._seen:
                    self._seen.add(link)
                    font = link.get_object()
                    name = describe(font.get("/BaseFont", "")[1:], 0).name
                    if "/Encoding" in font:
                        self._fonts.setdefault(name, {}).update(_corrections(font))


def _corrections(font: Any) -> dict[int, int]:
    named = dict(_named(font["/Encoding"], _NAMED | _KNOWN))
    stated = _STATED.findall(font["/ToUnicode"].get_data()) if "/ToUnicode" in font else []
    pairs = ((int(place, 16), int(code, 16)) for place, code in stated)
    return dict(_named(font["/Encoding"], _NAMED)) | {
        code: named[place] for place, code in pairs if code in _MISSTATED and place in named
    }


def _named(encoding: Any, names: dict[str, str]) -> Iterator[tuple[int, int]]:
    """An encoding lists a place, and then the names of the glyphs from there on."""
    place = 0
    for item in encoding.get("/Differences", ()) if isinstance(encoding, dict) else ():
        if isinstance(item, int):
            place = item
            continue
        if character := names.get(_SIZE.sub("", item)):
            yield place, ord(character)
        place += 1
