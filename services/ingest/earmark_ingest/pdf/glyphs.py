"""The glyphs that can be seen on a page, and stand upright."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pypdfium2.raw as raw

from earmark_ingest.pdf import pdfium
from earmark_ingest.pdf.artwork import Artwork, find_artwork, is_white
from earmark_ingest.pdf.bitmaps import read_bitmap_fonts
from earmark_ingest.pdf.fonts import describe, is_extension
from earmark_ingest.pdf.frame import Frame
from earmark_ingest.pdf.page import Font, Page
from earmark_ingest.pdf.pdfium import Characters, Flags, Floats, Ints
from earmark_ingest.pdf.runs import Glyphs, to_runs
from earmark_ingest.pdf.stencils import pictured_formulas
from earmark_ingest.pdf.symbols import Symbols

_BLANK = (0x09, 0x0A, 0x20, 0xA0, 0x2002, 0x2003, 0x2009, 0x200A, 0x200B, 0x202F, 0xFEFF)

_SMALLEST_TYPE = 2


def read_page(source: Any, number: int, symbols: Symbols) -> Page:
    """`source` is a pypdfium2 page."""
    characters = Characters(source.get_textpage())
    codes = characters.codes()
    # PDFium ends its lines with both codes. Alone, the first is a glyph.
    blank = np.isin(codes, _BLANK) | ((codes == 0x0D) & (np.roll(codes, -1) == 0x0A))
    places = np.flatnonzero(~blank & (codes != pdfium.SECOND_HALF))
    shown_turns = source.get_rotation() // 90

    # Glyphs drawn by one command share all but their place, so the rest is asked once for each.
    owners = characters.objects(places)
    starts = np.diff(owners, prepend=-1) != 0
    owner = np.cumsum(starts) - 1
    objects = owners[starts].tolist()
    lengths = np.bincount(owner)
    matrices = characters.matrices(places[starts].tolist())
    signed_sizes = pdfium.font_sizes(objects)
    directions = _directions(matrices, signed_sizes)
    frame = Frame(source.get_bbox(), _main_direction(directions, lengths, shown_turns))
    page = Page(number, *frame.sides, turns=(frame.turns - shown_turns) % 4)
    top_level = pdfium.page_objects(source)
    artwork = find_artwork(top_level, frame)
    page.rules, page.pictures = artwork.rules, artwork.pictures
    if not objects:
        return page

    boxes = frame.rects(characters.boxes(places.tolist()))
    left, top, right, bottom = boxes.T
    bases = frame.points(matrices[:, 4], matrices[:, 5])[1]
    handles, font_of = np.unique(pdfium.fonts(objects), return_inverse=True)
    facts = [pdfium.font_facts(handle) for handle in handles.tolist()]
    sizes = np.abs(signed_sizes) * np.hypot(matrices[:, 2], matrices[:, 3])
    sizes = _true_sizes(sizes, font_of, owner, characters, places)
    hidden = _is_hidden(objects, boxes[starts], artwork)
    page.recognised = bool(page.pictures and lengths[hidden].sum() > 0.7 * len(places))
    visible = (directions == frame.turns) & (sizes > _SMALLEST_TYPE) & (page.recognised | ~hidden)
    insets = ~np.isin(objects, top_level)
    insets &= not page.recognised and lengths[insets].sum() < 0.9 * len(places)

    on_page = (right > 0) & (left < page.width) & (bottom > 0) & (top < page.height)
    kept = np.flatnonzero(visible[owner] & on_page)
    if not len(kept):
        return page
    owner, places = owner[kept], places[kept]
    glyphs = Glyphs(
        code=codes[places],
        spaced=blank[places - 1],
        left=left[kept],
        right=right[kept],
        base=bases[owner],
        size=sizes[owner],
        font=font_of[owner],
        inset=insets[owner],
    )

    def inks(indices: Ints) -> Floats:
        return frame.rects(characters.inks(places[indices].tolist())[:, [0, 2, 1, 3]])

    names = [name for name, _ in facts]
    symbols.read_maths_fonts(glyphs, names, number)
    is_bitmap = np.array([not (name or page.recognised) for name in names])
    if is_bitmap.any():
        names = read_bitmap_fonts(glyphs, names, inks)
    if not (frame.turns or shown_turns or page.recognised):
        symbols.correct(glyphs, names, source, characters, places)
    _seat_tall_signs(glyphs, names, inks)
    fonts = [
        Font() if page.recognised else describe(name, flags)
        for name, (_, flags) in zip(names, facts, strict=True)
    ]
    page.runs = to_runs(glyphs, fonts, is_bitmap)
    if not page.recognised:
        page.runs = [*page.runs, *pictured_formulas(source, artwork.images, frame, page.runs)]
    return page


def _seat_tall_signs(glyphs: Glyphs, fonts: Sequence[str], inks: Callable[[Ints], Floats]) -> None:
    """TeX's roots, sums and tall brackets hang from their origin, centred on their line's axis."""
    counts = np.bincount(glyphs.font, minlength=len(fonts))
    # A bitmap font has no name to tell what it holds.
    may_hang = [is_extension(name) if name else counts[i] < 40 for i, name in enumerate(fonts)]
    tall = np.flatnonzero(np.array(may_hang)[glyphs.font] | (glyphs.code == ord("√")))
    if len(tall):
        _, top, _, bottom = inks(tall).T
        base, size = glyphs.base[tall], glyphs.size[tall]
        hangs = (top > base - size / 4) & (bottom > base + size / 2)
        glyphs.base[tall] = np.where(hangs, (top + bottom) / 2 + size / 4, base)


def _directions(matrices: Floats, sizes: Floats) -> Ints:
    """The quarter turns that set each text upright, or -1 if it slants, as watermarks do."""
    sign = np.sign(sizes)
    turns = np.arctan2(matrices[:, 1] * sign, matrices[:, 0] * sign) / (np.pi / 2)
    nearest = np.rint(turns)
    return np.where(np.abs(turns - nearest) < 0.05, nearest.astype(np.int64) % 4, -1)


def _main_direction(directions: Ints, lengths: Ints, shown: int) -> int:
    """As the page is shown, unless most of it is sideways, as a wide table is."""
    counts = np.bincount(directions + 1, lengths, minlength=5)[1:]
    return int(counts.argmax()) if counts.max() > max(2 * counts[shown], 300) else shown


def _true_sizes(
    sizes: Floats, font_of: Ints, owner: Ints, characters: Characters, places: Ints
) -> Floats:
    """Bitmap fonts state a tiny size in units of their own, so theirs is taken from their ink."""
    for font in np.unique(font_of[sizes <= _SMALLEST_TYPE]):
        is_tiny = (font_of == font) & (sizes <= _SMALLEST_TYPE)
        left, right, bottom, top = characters.inks(places[is_tiny[owner]][:200].tolist()).T
        sizes[is_tiny] = np.percentile(np.maximum(top - bottom, right - left), 80) / 0.7
    return np.round(sizes.astype(np.float64), 1)


def _is_hidden(objects: Sequence[int], boxes: Floats, artwork: Artwork) -> Flags:
    """Unpainted, or white with nothing coloured behind it."""
    modes, fills = pdfium.render_modes(objects), pdfium.fills(objects)
    is_filled = modes == raw.FPDF_TEXTRENDERMODE_FILL
    white, clear = is_filled & is_white(fills), is_filled & (fills[:, 3] == 0)
    white[white] = ~_lie_on(boxes[white], artwork.grounds)
    # Browsers print some fonts as outlines, with clear text over them for searching.
    clear[clear] = ~_lie_on(boxes[clear], artwork.outlines)
    hidden: Flags = (modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE) | white | clear
    return hidden


def _lie_on(boxes: Floats, areas: Floats) -> Flags:
    x, y = (boxes[:, :2] + boxes[:, 2:]).T[:, :, None] / 2
    left, top, right, bottom = (areas + np.array([-4, -4, 4, 4])).T
    return np.asarray(((left < x) & (x < right) & (top < y) & (y < bottom)).any(axis=1))
