"""Opening a PDF, and saying why when it will not open."""

import io
import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import pypdf
import pypdfium2
import pypdfium2.raw as raw
from PIL.Image import Image

from earmark.paper import MAX_PAGES
from earmark_ingest.document import UnreadableError
from earmark_ingest.pdf.glyphs import read_page
from earmark_ingest.pdf.page import Page
from earmark_ingest.pdf.symbols import Symbols

# Its warnings quote the file, whose text stays out of logs.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)

_LETTER = 612, 792
_MOST_BOOKMARKS = 2000


class Bookmark(NamedTuple):
    title: str
    level: int


class Metadata(NamedTuple):
    """What a file says of itself. It is often wrong, so it only confirms what the pages show."""

    title: str = ""
    outline: tuple[Bookmark, ...] = ()


class PdfFile:
    def __init__(self, document: Any, data: bytes) -> None:
        self._document = document
        self._symbols = Symbols(data)

    def __len__(self) -> int:
        return len(self._document)

    def page(self, number: int) -> Page:
        try:
            with closing(self._document[number - 1]) as source:
                return read_page(source, number, self._symbols)
        except pypdfium2.PdfiumError:
            return Page(number, *_LETTER, damaged=True)

    def image(self, number: int, long_side: int) -> Image:
        """The page as it is shown, `long_side` pixels along its longer side."""
        try:
            with closing(self._document[number - 1]) as source:
                bitmap = source.render(scale=long_side / max(source.get_size()))
                image: Image = bitmap.to_pil().convert("RGB")
                return image
        except pypdfium2.PdfiumError:
            raise UnreadableError(f"Page {number} of the PDF is damaged.") from None


@contextmanager
def open_pdf(data: bytes) -> Iterator[PdfFile]:
    # PDFium would open some of these, without a word about what is missing.
    end = data.rfind(b"%%EOF")
    if end < 0 or data.find(b" obj", end) >= 0:
        raise UnreadableError("The PDF is truncated: its end is missing. Download it again.")
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        # For a file with no pages, PDFium still gives the code of an earlier file's failure.
        raise UnreadableError(_cause(error.err_code if b"/Encrypt" in data else None)) from None
    with closing(document):
        if len(document) > MAX_PAGES:
            raise UnreadableError(
                f"The PDF has {len(document):,} pages, and the limit is {MAX_PAGES:,}."
            )
        yield PdfFile(document, data)


def _cause(code: int | None) -> str:
    if code == raw.FPDF_ERR_PASSWORD:
        return "The PDF is locked with a password. Save a copy without one and add that."
    if code == raw.FPDF_ERR_SECURITY:
        return "The PDF is locked by a rights-management scheme that Earmark cannot open."
    return "The PDF is damaged or has no pages, and cannot be opened."


def page_image(data: bytes, number: int) -> bytes:
    """As WebP, sharp on a dense screen."""
    file = io.BytesIO()
    with open_pdf(data) as pdf:
        pdf.image(number, 1800).save(file, "WEBP", quality=75, method=1)
    return file.getvalue()


def read_metadata(data: bytes) -> Metadata:
    try:
        reader = pypdf.PdfReader(io.BytesIO(data))
        if reader.is_encrypted:
            reader.decrypt("")
        title = reader.metadata.title if reader.metadata else None
        return Metadata(str(title or ""), tuple(_bookmarks(reader.root_object.get("/Outlines"))))
    except Exception:
        # pypdf raises many kinds of error on files whose pages PDFium reads well.
        return Metadata()


def _bookmarks(root: Any) -> Iterator[Bookmark]:
    """`PdfReader.outline` also resolves every destination, which takes longer than the layout."""
    waiting = [(root, 0)] if root else []
    for _ in range(_MOST_BOOKMARKS):
        if not waiting:
            return
        link, level = waiting.pop()
        node = link.get_object()
        if level and "/Title" in node:
            yield Bookmark(str(node["/Title"]), level)
        steps = ("/Next", level), ("/First", level + 1)
        waiting += [(node[key], depth) for key, depth in steps if key in node]
