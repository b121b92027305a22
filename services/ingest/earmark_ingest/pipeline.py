"""From a file's bytes to a paper."""

import hashlib
from collections.abc import Mapping
from pathlib import PurePath
from typing import NamedTuple

from earmark.paper import MAX_BYTES, Notice, Paper, context_size
from earmark.settings import Settings
from earmark_ingest.document import Document, UnreadableError
from earmark_ingest.markdown import read_markdown
from earmark_ingest.passages import to_passages
from earmark_ingest.pdf.ocr.scan import Scan
from earmark_ingest.pdf.reader import read_pdf, scan_page
from earmark_ingest.plain_text import read_text
from earmark_ingest.sections import mark_sections

OVER_CAP = "over_cap"
_MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".rmd", ".qmd")


class Reading(NamedTuple):
    paper: Paper
    """`queued` while pages wait for OCR, with the passages that those pages cannot change."""
    unscanned: list[int]


def read_paper(data: bytes, file_name: str, settings: Settings) -> Paper:
    """The whole paper, OCR included, in this process."""
    paper, unscanned = read_file(data, file_name, settings.context_cap, {})
    scans = {number: scan_page(data, number) for number in unscanned}
    return read_file(data, file_name, settings.context_cap, scans).paper if scans else paper


def read_file(data: bytes, file_name: str, cap: int, scans: Mapping[int, Scan]) -> Reading:
    """As much as can be read with the pages that OCR has done so far."""
    document, unscanned = _read_document(data, file_name, scans)
    mark_sections(document.blocks)
    passages = to_passages(document)
    if not passages and not unscanned:
        raise UnreadableError("No text could be found in this file.")
    over_cap = [_cap_notice(cap)] if context_size(passages) > cap else []
    paper = Paper(
        id=paper_id(data),
        title=document.title or PurePath(file_name).stem,
        status="queued" if unscanned else "ready",
        authors=document.authors,
        notices=document.notices + over_cap,
        pages=document.pages,
        passages=passages,
    )
    return Reading(paper, unscanned)


def paper_id(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def _read_document(
    data: bytes, file_name: str, scans: Mapping[int, Scan]
) -> tuple[Document, list[int]]:
    suffix = PurePath(file_name).suffix.lower()
    if not data:
        raise UnreadableError("This file is empty.")
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"This file is larger than {MAX_BYTES >> 20} MB, the limit.")
    # A PDF may have up to a kilobyte before its mark, but notes about PDFs can quote it too.
    if data.startswith(b"%PDF-") or (
        b"%PDF-" in data[:1024] and suffix not in (*_MARKDOWN, ".txt")
    ):
        return read_pdf(data, scans)
    if suffix == ".pdf":
        is_web_page = b"<html" in data[:1024].lower()
        reason = ": it is a web page, perhaps a sign-in page" if is_web_page else ""
        raise UnreadableError(f"This file is not a PDF, despite its name{reason}.")
    return (read_markdown if suffix in _MARKDOWN else read_text)(data, file_name), []


def _cap_notice(cap: int) -> Notice:
    return Notice(
        code=OVER_CAP,
        message=(
            f"This paper is longer than {cap:,} characters, the most that a model is sent. "
            "It is still read to the end. Answers draw on the passages that best fit each "
            "question, not on the whole paper, and late formulas may be read less smoothly."
        ),
    )
