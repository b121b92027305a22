"""The ingest worker's tasks."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from pydantic import TypeAdapter
from sqlalchemy import update

from earmark import jobs, quotas, telemetry
from earmark.handlers import Handler
from earmark.messages import FetchArxiv, Message, Queue, ReadPaper
from earmark.paper import Paper
from earmark.runtime import Runtime
from earmark.store import blobs, papers
from earmark.store.database import Transaction
from earmark.store.tables import PaperRow, PassageRow
from earmark_ingest import arxiv
from earmark_ingest.appending import additions
from earmark_ingest.cleaning.plan import plan_cleaning
from earmark_ingest.document import UnreadableError
from earmark_ingest.isolation import Parsers
from earmark_ingest.pdf.ocr.scan import Scan
from earmark_ingest.pdf.reader import scan_page
from earmark_ingest.pipeline import OVER_CAP, read_file

_LANES = 4
"""How many pages of one scan are queued at once. More would keep other listeners' scans waiting."""
_SCAN = TypeAdapter(Scan)

_parsers = Parsers()
_scanners = Parsers(linger=20)
"""Apart, because OCR leaves each holding 600 MB."""


class ReadScannedPage(Message):
    queue = "ingest"
    background = True
    pages: tuple[int, ...]
    """It reads the first, then queues the rest."""


def warm(runtime: Runtime, queue: Queue) -> None:
    _parsers.run(read_file, b"It reads 2 pages.", "", runtime.settings.context_cap, {})


def read(runtime: Runtime, message: ReadPaper) -> None:
    _read(runtime, message.paper_id, {})


def read_scanned_page(runtime: Runtime, message: ReadScannedPage) -> None:
    if _waiting(runtime, message.paper_id):
        source = runtime.blobs.get(blobs.source(message.paper_id))
        _keep_scan(runtime, message, _scanners.run_or(Scan(), scan_page, source, message.pages[0]))


def fetch_arxiv(runtime: Runtime, message: FetchArxiv) -> None:
    if not (waiting := _waiting(runtime, message.paper_id)):
        return
    try:
        with arxiv.turn(runtime.bus.redis):
            with runtime.db.write() as tx:
                if paper := papers.change(tx, message.paper_id):
                    paper.stage = "fetching"
            data = arxiv.download(runtime.settings.arxiv_base_url, message.arxiv_id)
        runtime.blobs.put(blobs.source(waiting.id), data)
        with runtime.db.write() as tx:
            quotas.require_room(tx, waiting.owner_id, len(data))
            if paper := papers.change(tx, waiting.id):
                paper.size, paper.stage = len(data), "reading"
                jobs.enqueue(tx, ReadPaper(paper_id=paper.id))
    except (UnreadableError, quotas.OverQuotaError) as error:
        runtime.blobs.delete(blobs.source(waiting.id))
        _fail(runtime, waiting.id, str(error))


def _waiting(runtime: Runtime, paper_id: str) -> PaperRow | None:
    with runtime.db.read() as db:
        paper = db.get(PaperRow, paper_id)
        return paper if paper and paper.status == "queued" else None


def _read(runtime: Runtime, paper_id: str, scans: Mapping[int, Scan]) -> None:
    if not (waiting := _waiting(runtime, paper_id)):
        return
    source, cap = runtime.blobs.get(blobs.source(paper_id)), runtime.settings.context_cap
    try:
        with telemetry.span("paper.read", bytes=len(source)):
            paper, unscanned = _parsers.run(read_file, source, waiting.file_name, cap, scans)
            telemetry.annotate(pages=len(paper.pages), passages=len(paper.passages))
    except UnreadableError as error:
        _fail(runtime, paper_id, str(error))
        return
    with runtime.db.write() as tx:
        row = papers.change(tx, paper_id)
        if row and row.status == "queued":
            _publish(tx, row, paper)
            if unscanned and row.stage != "scanning":
                _start_scanning(tx, row, unscanned)


def _publish(tx: Transaction, row: PaperRow, paper: Paper) -> None:
    row.title, row.authors, row.status = paper.title, paper.authors, paper.status
    row.pages = list(paper.pages)
    row.over_cap = any(notice.code == OVER_CAP for notice in paper.notices)
    for notice in paper.notices:
        papers.add_notice(row, notice)
    published = papers.load(tx, row).passages if row.passage_count else []
    passages, references = additions(published, paper.passages)
    for name, entries in references.items():
        passage = update(PassageRow).filter_by(paper_id=row.id, id=name)
        tx.execute(passage.values(references=entries))
    papers.append_passages(tx, row, passages)
    plan_cleaning(tx, row.id, passages)


def _start_scanning(tx: Transaction, row: PaperRow, pages: Sequence[int]) -> None:
    row.stage, row.pages_to_scan = "scanning", len(pages)
    for lane in range(min(_LANES, len(pages))):
        jobs.enqueue(tx, ReadScannedPage(paper_id=row.id, pages=tuple(pages[lane::_LANES])))


def _keep_scan(runtime: Runtime, message: ReadScannedPage, scan: Scan) -> None:
    paper_id, (page, *rest) = message.paper_id, message.pages
    runtime.blobs.put(blobs.scanned_page(paper_id, page), _SCAN.dump_json(scan))
    scanned = _scanned_pages(runtime, paper_id)
    with runtime.db.write() as tx:
        if not (row := papers.change(tx, paper_id)):
            return
        # Laying out after every page would take time quadratic in the length of the scan.
        has_doubled = len(scanned).bit_length() > row.pages_scanned.bit_length()
        is_due = has_doubled or len(scanned) <= 2 * _LANES or len(scanned) >= row.pages_to_scan
        row.pages_scanned = max(row.pages_scanned, len(scanned))
        if rest:
            jobs.enqueue(tx, ReadScannedPage(paper_id=paper_id, pages=tuple(rest)))
    if is_due:
        saved = {page: runtime.blobs.get(blobs.scanned_page(paper_id, page)) for page in scanned}
        _read(runtime, paper_id, {page: _SCAN.validate_json(scan) for page, scan in saved.items()})


def _scanned_pages(runtime: Runtime, paper_id: str) -> list[int]:
    folder = PurePosixPath(blobs.scanned_page(paper_id, 1)).parent
    found = runtime.blobs.store.list(str(folder)).collect()
    return [int(PurePosixPath(blob["path"]).stem) for blob in found]


def _fail(runtime: Runtime, paper_id: str, error: str) -> None:
    with runtime.db.write() as tx:
        papers.fail(tx, paper_id, error)


def _give_up_reading(runtime: Runtime, message: Message) -> None:
    _fail(runtime, message.paper_id, "Reading this file kept being interrupted. Add it again.")


def _give_up_page(runtime: Runtime, message: ReadScannedPage) -> None:
    _keep_scan(runtime, message, Scan())


def _give_up_fetching(runtime: Runtime, message: FetchArxiv) -> None:
    _fail(runtime, message.paper_id, "arXiv could not be reached. Try again later.")


HANDLERS = [
    Handler(ReadPaper, read, _give_up_reading),
    Handler(ReadScannedPage, read_scanned_page, _give_up_page),
    Handler(FetchArxiv, fetch_arxiv, _give_up_fetching),
]
