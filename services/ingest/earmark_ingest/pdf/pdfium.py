"""PDFium's answers for a whole page at once, as arrays.

pypdfium2's wrappers cost microseconds a call and a page needs ten thousand calls. So the same C
functions are called here on bare addresses, looped by `map`, and write straight into arrays.
"""

import ctypes
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

SECOND_HALF = -1
"""The code at the place after a character that takes two in UTF-16."""
_SOFT_HYPHEN = 0xAD
_STRIDE = 6


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


@cache
def _bare(name: str) -> Callable[..., int]:
    function = getattr(raw, name)
    result, *arguments = (
        ctypes.c_int if ctypes.sizeof(kind) <= ctypes.sizeof(ctypes.c_int) else ctypes.c_size_t
        for kind in (function.restype, *function.argtypes)
    )
    # PYFUNCTYPE keeps the interpreter's lock, which costs more to release than these calls take.
    return ctypes.PYFUNCTYPE(result, *arguments)(address(function))


def _returned(name: str, *arguments: Iterable[int]) -> Ints:
    return np.fromiter(map(_bare(name), *arguments), np.int64)


def _written(
    name: str, *arguments: Iterable[int], shape: tuple[int, int], kind: type, apart: bool = False
) -> NDArray[Any]:
    """A row for each call, which fills one struct or, with `apart`, a pointer for each column."""
    table: NDArray[Any] = np.ones(shape, kind)
    start, row = table.ctypes.data, table.itemsize * shape[1]
    offsets = range(0, row, table.itemsize if apart else row)
    outputs = (range(start + offset, start + table.nbytes, row) for offset in offsets)
    deque(map(_bare(name), *arguments, *outputs), maxlen=0)
    return table


class Characters:
    """The characters of a text page, in the order that they are drawn."""

    def __init__(self, text_page: Any) -> None:
        self._keep_open = text_page
        self._each = repeat(address(text_page.raw))
        self.count = max(int(text_page.count_chars()), 0)

    def codes(self) -> Ints:
        units = np.zeros(2 * self.count + 1, np.uint16)
        written = _bare("FPDFText_GetText")(next(self._each), 0, self.count, units.ctypes.data)
        codes: Ints = units[: self.count].astype(np.int64)
        if written != self.count + 1:
            # The text leaves out some characters that have no Unicode value, so places would slip.
            codes = _returned("FPDFText_GetUnicode", self._each, range(self.count))
        marks = np.flatnonzero((codes == 0x02) | (codes == 0xFFFE))
        codes[marks] *= codes[marks] == 0x02
        codes[marks[_returned("FPDFText_IsHyphen", self._each, marks.tolist()) == 1]] = ord("-")
        codes[codes == _SOFT_HYPHEN] = ord("-")
        pairs = np.flatnonzero((codes[:-1] >> 10 == 0x36) & (codes[1:] >> 10 == 0x37))
        codes[pairs] = 0x10000 + (codes[pairs] % 0x400 << 10) + codes[pairs + 1] % 0x400
        codes[pairs + 1] = SECOND_HALF
        return codes

    def objects(self, places: Ints) -> Ints:
        """An object's characters come together, so most are known from those on either side."""
        sampled = _returned("FPDFText_GetTextObject", self._each, places[::_STRIDE].tolist())
        objects = np.repeat(sampled, _STRIDE)[: len(places)]
        unsure = np.repeat(np.diff(sampled, append=-1) != 0, _STRIDE)[: len(places)]
        unsure[::_STRIDE] = False
        objects[unsure] = _returned("FPDFText_GetTextObject", self._each, places[unsure].tolist())
        return objects

    def boxes(self, places: Sequence[int]) -> Floats:
        """Left, top, right and bottom of the room that each takes in its line."""
        shape = len(places), 4
        return _written(
            "FPDFText_GetLooseCharBox", self._each, places, shape=shape, kind=np.float32
        )

    def inks(self, places: Sequence[int]) -> Floats:
        """Left, right, bottom and top of each one's ink."""
        shape = len(places), 4
        return _written(
            "FPDFText_GetCharBox", self._each, places, shape=shape, kind=np.float64, apart=True
        )

    def matrices(self, places: Sequence[int]) -> Floats:
        shape = len(places), 6
        return _written("FPDFText_GetMatrix", self._each, places, shape=shape, kind=np.float32)


def page_objects(page: Any) -> Ints:
    count = raw.FPDFPage_CountObjects(page)
    return _returned("FPDFPage_GetObject", repeat(address(page.raw)), range(count))


def kinds(objects: Sequence[int]) -> Ints:
    return _returned("FPDFPageObj_GetType", objects)


def bounds(objects: Sequence[int]) -> Floats:
    """Left, bottom, right and top."""
    shape = len(objects), 4
    return _written("FPDFPageObj_GetBounds", objects, shape=shape, kind=np.float32, apart=True)


def bits_per_pixel(images: Sequence[int], page: Any) -> Ints:
    shape = len(images), ctypes.sizeof(raw.FPDF_IMAGEOBJ_METADATA) // 4
    pages = repeat(address(page.raw))
    facts = _written("FPDFImageObj_GetImageMetadata", images, pages, shape=shape, kind=np.uint32)
    return facts[:, raw.FPDF_IMAGEOBJ_METADATA.bits_per_pixel.offset // 4]


def fills(objects: Sequence[int]) -> Ints:
    """Red, green, blue and opacity, up to 255. All are 1 where no colour is stated."""
    shape = len(objects), 4
    return _written("FPDFPageObj_GetFillColor", objects, shape=shape, kind=np.uint32, apart=True)


def render_modes(objects: Sequence[int]) -> Ints:
    return _returned("FPDFTextObj_GetTextRenderMode", objects)


def font_sizes(objects: Sequence[int]) -> Floats:
    shape = len(objects), 1
    return _written("FPDFTextObj_GetFontSize", objects, shape=shape, kind=np.float32)[:, 0]


def fonts(objects: Sequence[int]) -> Ints:
    return _returned("FPDFTextObj_GetFont", objects)


def font_facts(font: int) -> tuple[str, int]:
    """Its name and its descriptor's flags."""
    name = ctypes.create_string_buffer(256)
    _bare("FPDFFont_GetBaseFontName")(font, ctypes.addressof(name), len(name))
    return name.value.decode("latin-1"), max(_bare("FPDFFont_GetFlags")(font), 0)
