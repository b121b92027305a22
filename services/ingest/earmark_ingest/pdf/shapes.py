"""Naming a glyph by its look, where the file gives no name for it or the wrong one.

Publishers' symbol fonts often say nothing of their minus signs, or call "<" a comma
and "μ" an m. Read as stated, "p < .05" and "10 μM" would be wrong.
"""

import ctypes
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as raw
from PIL import Image, ImageFilter

from earmark_ingest.pdf.pdfium import Characters, Floats

_SIGNS = "−+=<>±×÷≤≥≈∼≠°′·•()[]{}/|→←↑↓∞√∈∑∫∂∗"
_GREEK = "αβγδεζηθκλμνξπρστφχψωΓ∆ΘΛΠΣΦΨΩ"
_OF_TEXT_FONTS = "´¨©"
_COMMON_ENCODINGS = set("aα bβ gγ dδ eε zζ hη kκ lλ mμ pπ rρ sσ tτ cχ D∆ \x0fε 0′".split())
"""A stated character and what symbol fonts often keep in its place. These need less likeness."""
_AS_SYMBOL_FONT_HAS_IT = {"μ": "µ", "·": "⋅", "Ω": "\u2126"}
_GRID = 16
_PIXELS_TO_THE_EM = 64
_CLOSE_ENOUGH = 0.5
_CLEARLY_CLOSER = 0.7


class Shape(NamedTuple):
    ink: Floats
    """Its picture, stretched to a square and scaled to unit length."""
    extent: Floats
    """Its width, and its top and bottom above the baseline, in ems."""


def name_by_shape(shape: Shape | None, stated: str) -> str | None:
    """None if nothing known looks much like it, or if the stated character does as well."""
    if shape is None:
        return None
    distance, best = min((_distance(shape, known), name) for name, known in _known())
    as_stated = min((_distance(shape, known) for known in _drawn_as(stated)), default=9)
    if stated + best in _COMMON_ENCODINGS:
        return best if distance < min(as_stated, 1.5 * _CLOSE_ENOUGH) else None
    limit = _CLOSE_ENOUGH * (0.8 if best in _GREEK + "∞■" or stated.isalpha() else 1)
    return best if distance < min(limit, _CLEARLY_CLOSER * as_stated) else None


def shape_of(page: Any, characters: Characters, place: int, size: float) -> Shape | None:
    """`page` is a pypdfium2 page whose text runs the way that the file's x axis does."""
    left, right, bottom, top = characters.inks([place])[0].tolist()
    base = float(characters.matrices([place])[0, 5])
    scale = _PIXELS_TO_THE_EM / size
    if not (0 < right - left < 2 * size and 0 < top - bottom < 1.3 * size):
        return None
    width, height = (max(round(side * scale), 1) for side in (right - left, top - bottom))
    page_left, _, _, page_top = page.get_bbox()
    shift = (page_left - left) * scale, (top - page_top) * scale
    with closing(pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_Gray)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        matrix, clip = raw.FS_MATRIX(scale, 0, 0, scale, *shift), raw.FS_RECTF(0, 0, width, height)
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, clip, 0)
        square = bitmap.to_pil().resize((_GRID, _GRID), Image.Resampling.BOX)
    ink = 255 - np.asarray(square.filter(ImageFilter.GaussianBlur(0.8)), np.float32).ravel()
    extent = np.array([right - left, top - base, bottom - base]) / size
    return Shape(ink / max(float(np.linalg.norm(ink)), 1), extent)


def _distance(one: Shape, other: Shape) -> float:
    unlike = float(np.linalg.norm(one.ink - other.ink))
    return 0.7 * unlike + 0.8 * float(np.linalg.norm(one.extent - other.extent))


@cache
def _known() -> list[tuple[str, Shape]]:
    upright = [(name, shape) for name in _SIGNS + _GREEK for shape in _drawn(name, "Symbol")]
    slanted = [(name, shape) for name in _GREEK for shape in _drawn(name, "Symbol", slant=0.22)]
    # TeX's prime is a full-size stroke, which is then set small and raised.
    primes = [("′", Shape(s.ink, np.array([0.23, 0.55, 0.05]))) for s in _drawn("′", "Symbol")]
    marks = [(name, shape) for name in _OF_TEXT_FONTS for shape in _drawn_as(name)]
    return upright + slanted + primes + marks + [("■", s) for s in _drawn("■", "ZapfDingbats")]


@cache
def _drawn_as(character: str) -> list[Shape]:
    fonts = ("Times-Roman", "Times-Italic", "Helvetica") if character.isprintable() else ()
    return [shape for font in fonts for shape in _drawn(character, font)]


def _drawn(character: str, font: str, slant: float = 0) -> Iterator[Shape]:
    """In one of the standard fonts, which PDFium carries."""
    text = _AS_SYMBOL_FONT_HAS_IT.get(character, character).encode("utf-16-le") + b"\0\0"
    with closing(pypdfium2.PdfDocument.new()) as document:
        page = document.new_page(40, 40)
        glyph = raw.FPDFPageObj_NewTextObj(document, font.encode(), 10)
        raw.FPDFText_SetText(glyph, ctypes.cast(ctypes.c_char_p(text), raw.FPDF_WIDESTRING))
        raw.FPDFPageObj_Transform(glyph, 1, 0, slant, 1, 15, 15)
        raw.FPDFPage_InsertObject(page, glyph)
        if shape := shape_of(page, Characters(page.get_textpage()), 0, 10):
            yield shape
