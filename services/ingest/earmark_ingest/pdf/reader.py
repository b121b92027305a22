"""A PDF as a document, with OCR standing in for the pages that have no usable text."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from earmark.paper import Notice
from earmark_ingest.document import Block, Document, UnreadableError
from earmark_ingest.pdf.file import Metadata, open_pdf, read_metadata
from earmark_ingest.pdf.layout import lay_out
from earmark_ingest.pdf.legibility import pages_to_scan
from earmark_ingest.pdf.misreading import is_misread
from earmark_ingest.pdf.ocr.scan import Scan, as_scanned
from earmark_ingest.pdf.page import Page

_MOST_PAGES_NAMED = 20


def read_pdf(data: bytes, scans: Mapping[int, Scan]) -> tuple[Document, list[int]]:
    """Also gives the pages that still need OCR. The document stops short of the first of them."""
    with open_pdf(data) as pdf:
        pages = [pdf.page(number) for number in range(1, len(pdf) + 1)]
        illegible = set(pages_to_scan(pages, pdf))
    metadata = read_metadata(data)
    is_poor = _has_poor_layer(pages, metadata)
    doubted = {page.number for page in pages if is_poor and page.recognised} - illegible
    unscanned = sorted((illegible | doubted) - scans.keys())
    for number, scan in scans.items():
        # Where OCR finds nothing, a poor layer is better than none.
        if scan.runs or number not in doubted:
            pages[number - 1] = as_scanned(pages[number - 1], scan)
    lost = [page.number for page in pages if page.damaged]

    known = pages[: unscanned[0] - 1] if unscanned else pages
    document = lay_out(known, metadata)
    document = replace(
        document,
        blocks=_settled(document.blocks, len(known)) if unscanned else document.blocks,
        pages=[page.size for page in pages],
        notices=[*document.notices, _lost_notice(lost)] if lost else document.notices,
    )
    return document, unscanned


def scan_page(data: bytes, number: int) -> Scan:
    """Empty if the page cannot be read."""
    # OpenCV takes longer to import than most papers take to read.
    from earmark_ingest.pdf.ocr.recognition import recognise

    try:
        with open_pdf(data) as pdf:
            return recognise(pdf, number)
    except UnreadableError:
        return Scan()


def _has_poor_layer(pages: Sequence[Page], metadata: Metadata) -> bool:
    """The hidden text of a scan is not to be trusted if it is misread, or has lost the title."""
    if is_misread([page for page in pages if page.recognised]):
        return True
    return bool(pages) and pages[0].recognised and not lay_out(pages[:3], metadata).title


def _settled(blocks: Sequence[Block], known: int) -> list[Block]:
    """What more pages will not change. The last paragraph may go on overleaf."""
    # A running head is known by its repeat, which for heads that alternate is on page 4 or 5.
    last_page = known if known >= 5 else known - 2

    def is_settled(block: Block) -> bool:
        return max([block.page, *(span.box.page for span in block.spans)]) <= last_page

    paragraphs = [index for index, block in enumerate(blocks) if block.kind == "paragraph"]
    return list(takewhile(is_settled, blocks[: max(paragraphs, default=0)]))


def _lost_notice(numbers: Sequence[int]) -> Notice:
    names = [str(number) for number in numbers[:_MOST_PAGES_NAMED]]
    if more := len(numbers) - len(names):
        names.append(f"{more} more")
    *others, last = names
    pages = f"Pages {', '.join(others)} and {last}" if others else f"Page {last}"
    return Notice(code="unreadable_pages", message=f"{pages} could not be read.")
