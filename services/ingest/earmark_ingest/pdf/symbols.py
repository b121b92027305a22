"""Finding the glyphs whose stated characters are not to be trusted, and putting them right."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from earmark_ingest.pdf.characters import LIGATURES
from earmark_ingest.pdf.fonts import describe, is_extension
from earmark_ingest.pdf.glyph_names import UNLIKELY, GlyphNames
from earmark_ingest.pdf.pdfium import Characters, Flags, Ints
from earmark_ingest.pdf.runs import Glyphs
from earmark_ingest.pdf.shapes import name_by_shape, shape_of
from earmark_ingest.pdf.tex import tex_characters

_MAYBE_SYMBOLS = re.compile(
    r"(?i)math\w*-?pi|universal|greek|symbol|(?-i:Adv[A-Z])[^.]*$|\bMT-?(?:syn|ext)"
)
_MISNAMED = dict(zip("¼þðÞ½", "=+()[", strict=True))
_LIGATURE_WORDS = {
    "fi": r"^_(?:rst|nd|g|eld|[vx]e|nal|lt|ll|t|b)|(?:de|con|re)_[nr]|[ai]_(?:c|ed|er)"
    r"|(?:pro|ene)_",
    "fl": r"^_(?:ow|u|at|ex|oo|y|a[gsn])|(?:in|re|con)_(?:ect|u|ict|am|at)|rie_y",
    "ff": r"(?:di|e|a|su|o|bu)_(?:er|ect|ort|use|set)|(?:sta|o)_$",
    "ffi": r"(?:di|e|su|o|a|tra)_(?:c|nit)",
    "ti": r"_(?:ons?|ves?|vity|cal|ng|al|es)$|^_m",
    "ft": r"(?:a|o)_e[rn]|so_|(?:le|shi)_",
    "tt": r"(?:be|la|pa|ma|le)_er|^a_(?:ach|en|rib|em)|li_le",
}
"""Common English words with each ligature, which "_" stands for."""
_MOST_LOOKS = 120
"""For one file. A look takes about a millisecond."""


class Symbols:
    """Remembers, for one file, what each doubtful glyph turned out to be."""

    def __init__(self, data: bytes) -> None:
        self._names = GlyphNames(data)
        self._codes: dict[tuple[str, int], int] = {}
        self._looks = 0

    def read_maths_fonts(self, glyphs: Glyphs, fonts: Sequence[str], page: int) -> None:
        """By the file's names for their glyphs, or else by their places in TeX's fonts."""
        maths = {i: font.name for i, name in enumerate(fonts) if (font := describe(name, 0)).maths}
        in_maths = glyphs.code[np.array([i in maths for i in range(len(fonts))])[glyphs.font]]
        if not UNLIKELY.isdisjoint(in_maths.tolist()):
            self._names.look_up(page)
        for index, name in maths.items():
            if table := tex_characters(name) | self._names.known(name):
                is_in_font = glyphs.font == index
                codes = glyphs.code[is_in_font].tolist()
                glyphs.code[is_in_font] = [table.get(code, code) for code in codes]

    def correct(
        self, glyphs: Glyphs, fonts: Sequence[str], page: Any, characters: Characters, places: Ints
    ) -> None:
        doubtful = np.flatnonzero(_is_doubtful(glyphs, fonts))
        if len(doubtful) > 20 + len(places) / 10:
            return
        # Bitmap fonts have no names by which to know them on another page.
        self._codes = {key: code for key, code in self._codes.items() if not key[0].isdecimal()}
        for index in doubtful.tolist():
            font, code = int(glyphs.font[index]), int(glyphs.code[index])
            key = fonts[font] or str(font), code
            if key not in self._codes and self._looks < _MOST_LOOKS:
                self._looks += 1
                place, size = int(places[index]), float(glyphs.size[index])
                name = (
                    _MISNAMED.get(chr(code))
                    or _as_ligature(glyphs, font, code)
                    or name_by_shape(shape_of(page, characters, place, size), chr(code))
                )
                if name or chr(code).isprintable():
                    self._codes[key] = ord(name or chr(code))
            glyphs.code[index] = self._codes.get(key, code)


def _is_doubtful(glyphs: Glyphs, fonts: Sequence[str]) -> Flags:
    """Those with no character, and those of a symbol font that claim to be ordinary ones."""
    code = glyphs.code
    is_control = (code < 0x20) | ((code >= 0x7F) & (code < 0xA0))
    doubtful: Flags = is_control | ((code >= 0xE000) & (code < 0xF8E0)) | (code == 0xFFFD)
    for index, name in enumerate(fonts):
        if is_extension(name):
            doubtful &= glyphs.font != index
        elif _MAYBE_SYMBOLS.search(name):
            is_in_font = glyphs.font == index
            is_plain = is_in_font & (code < 0x80)
            spells_words = (is_plain[:-2] & is_plain[1:-1] & is_plain[2:]).any()
            doubtful |= is_in_font & (code < 0x100) & ~spells_words
    return doubtful


def _as_ligature(glyphs: Glyphs, font: int, code: int) -> str | None:
    """Ligatures look alike, so they are told by the words that they complete."""
    if chr(code).isprintable():
        return None
    places = np.flatnonzero((glyphs.code == code) & (glyphs.font == font))[:20].tolist()
    words = [_word_around(glyphs, place) for place in places]
    votes, letters = max(
        (sum(bool(re.search(pattern, word)) for word in words), letters)
        for letters, pattern in _LIGATURE_WORDS.items()
    )
    return LIGATURES[letters] if votes >= 0.4 * len(words) else None


def _word_around(glyphs: Glyphs, place: int) -> str:
    text = "".join(
        " " * int(glyphs.spaced[index]) + ("_" if index == place else chr(glyphs.code[index]))
        for index in range(max(place - 6, 0), min(place + 7, len(glyphs.code)))
    )
    before, _, after = text.lower().partition("_")
    return re.split("[^a-z]", before)[-1] + "_" + re.split("[^a-z]", after)[0]
