"""A page's visible, upright glyphs, gathered into runs."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pypdfium2.raw as raw

from earmark_ingest.pdf import pdfium
from earmark_ingest.pdf.fonts import describe
from earmark_ingest.pdf.page import Font, Page, Rect, Run
from earmark_ingest.pdf.pdfium import Characters, Flags, Floats, Ints

# Gaps between glyphs, in ems.
_NO_SPACE = 0.04
_SURE_SPACE = 0.14
_RUN_GAP = 0.55

_LINE_END_HYPHEN = (0x02, 0xFFFE, 0xAD)
_BLANK = (0x09, 0x0A, 0x0D, 0x20, 0xA0, 0x2002, 0x2003, 0x2009, 0x200A, 0x200B, 0x202F, 0xFEFF)
_MOST_PICTURES = 200


@dataclass(slots=True)
class _Frame:
    """Maps the file's coordinates to those of the page turned so that its text is upright."""

    crop: tuple[float, float, float, float]
    turns: int

    @property
    def sides(self) -> tuple[float, float]:
        left, bottom, right, top = self.crop
        return (top - bottom, right - left) if self.turns % 2 else (right - left, top - bottom)

    def points(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        left, bottom, right, top = self.crop
        x, y, width, height = x - left, top - y, right - left, top - bottom
        for _ in range(self.turns):
            x, y, width, height = height - y, x, height, width
        return x, y

    def rects(self, corners: Floats) -> Floats:
        x0, y0 = self.points(corners[:, 0], corners[:, 1])
        x1, y1 = self.points(corners[:, 2], corners[:, 3])
        sides = np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)
        return np.stack(sides, axis=1)


@dataclass(slots=True)
class _Glyphs:
    """An array for each property, with an item for each glyph."""

    code: Ints
    spaced: Flags
    left: Floats
    right: Floats
    base: Floats
    size: Floats
    font: Ints
    inset: Flags


def read_page(source: Any, number: int) -> Page:
    """`source` is a pypdfium2 page."""
    characters = Characters(source.get_textpage())
    codes = characters.codes()
    blank = np.isin(codes, _BLANK)
    places = np.flatnonzero(~blank)
    shown_turns = source.get_rotation() // 90

    # Glyphs drawn by one command share all but their place, so the rest is asked once for each.
    owners = characters.objects(places.tolist())
    starts = np.diff(owners, prepend=-1) != 0
    owner = np.cumsum(starts) - 1
    objects = owners[starts].tolist()
    lengths = np.bincount(owner)
    matrices = characters.matrices(places[starts].tolist())
    signed_sizes = pdfium.font_sizes(objects)
    directions = _directions(matrices, signed_sizes)
    frame = _Frame(source.get_bbox(), _main_direction(directions, lengths, shown_turns))
    page = Page(number, *frame.sides, turns=(frame.turns - shown_turns) % 4)
    top_level = pdfium.page_objects(source)
    page.rules, page.pictures = _artwork(top_level, frame)
    if not objects:
        return page

    left, top, right, bottom = frame.rects(characters.boxes(places.tolist())).T
    bases = frame.points(matrices[:, 4], matrices[:, 5])[1]
    fonts, font_of = _fonts(objects)
    stretch = np.hypot(matrices[:, 2], matrices[:, 3])
    sizes = _true_sizes(np.abs(signed_sizes) * stretch, font_of, owner, bases[owner] - top)
    hidden = _is_hidden(objects)
    page.recognised = bool(page.pictures) and lengths[hidden].sum() > 0.7 * len(places)
    visible = (directions == frame.turns) & (sizes > 2) & (page.recognised | ~hidden)
    insets = ~np.isin(objects, top_level)
    insets &= lengths[insets].sum() < 0.9 * len(places)

    on_page = (right > 0) & (left < page.width) & (bottom > 0) & (top < page.height)
    kept = np.flatnonzero(visible[owner] & on_page)
    owner, places = owner[kept], places[kept]
    glyphs = _Glyphs(
        code=np.where(np.isin(codes[places], _LINE_END_HYPHEN), ord("-"), codes[places]),
        spaced=blank[places - 1],
        left=left[kept],
        right=right[kept],
        base=bases[owner],
        size=sizes[owner],
        font=font_of[owner],
        inset=insets[owner],
    )
    page.runs = _runs(glyphs, fonts) if len(kept) else []
    return page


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


def _fonts(objects: list[int]) -> tuple[list[Font], Ints]:
    handles, index = np.unique(pdfium.fonts(objects), return_inverse=True)
    return [describe(*pdfium.font_facts(handle)) for handle in handles.tolist()], index


def _true_sizes(sizes: Floats, font_of: Ints, owner: Ints, ascents: Floats) -> Floats:
    """Bitmap fonts state a size in units of their own, so theirs is taken from their glyphs."""
    ratios = ascents / np.maximum(sizes[owner], 1e-6)
    fonts = font_of[owner]
    means = np.bincount(fonts, ratios) / np.bincount(fonts)
    for font in np.flatnonzero(means > 2.5):
        sizes[font_of == font] *= np.percentile(ratios[fonts == font], 92) / 0.7
    return np.round(sizes.astype(np.float64), 1)


def _is_hidden(objects: list[int]) -> Flags:
    modes, fills = pdfium.render_modes(objects), pdfium.fills(objects)
    unseen_fill = (fills[:, :3].min(axis=1) >= 250) | (fills[:, 3] == 0)
    hidden: Flags = (modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE) | (
        (modes == raw.FPDF_TEXTRENDERMODE_FILL) & unseen_fill
    )
    return hidden


def _artwork(objects: Ints, frame: _Frame) -> tuple[list[Rect], list[Rect]]:
    drawn = objects[pdfium.kinds(objects.tolist()) != raw.FPDF_PAGEOBJ_TEXT]
    rects = frame.rects(pdfium.bounds(drawn.tolist()))
    width, height = rects[:, 2] - rects[:, 0], rects[:, 3] - rects[:, 1]
    rules = np.flatnonzero((height < 3.5) & (width > height + 1.5))
    solid = np.flatnonzero((height > 6) & (width > 6))
    widest = rules[np.argsort(-width[rules])[:_MOST_PICTURES]]
    largest = solid[np.argsort(-(width * height)[solid])[:_MOST_PICTURES]]
    return (
        list(map(Rect._make, rects[widest].tolist())),
        list(map(Rect._make, rects[largest].tolist())),
    )


def _runs(glyphs: _Glyphs, fonts: list[Font]) -> list[Run]:
    gap = (glyphs.left - np.roll(glyphs.right, 1)) / glyphs.size
    moved = np.abs(np.diff(glyphs.base, prepend=-1e6)) > 0.3
    restyled = (np.diff(glyphs.font, prepend=-1) != 0) | (np.diff(glyphs.size, prepend=0) != 0)
    spaced = _spaces(glyphs.spaced, gap, moved | restyled)
    first = np.flatnonzero(moved | restyled | (gap > _RUN_GAP) | (gap < -3))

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
    spaces: Flags = seen | (stated & (~changed | (gap > _NO_SPACE)))
    return spaces
