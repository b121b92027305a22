"""Reading many files at once, so that none of them can stop the others.

Importing the pipeline takes longer than reading most papers, so that is left to the parsers unless
a file is a scan or fails.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import repeat
from pathlib import Path

from earmark.paper import MAX_BYTES, Paper
from earmark.settings import Settings
from earmark_ingest.document import UnreadableError
from earmark_ingest.isolation import Parsers


def read_files(
    paths: Sequence[Path], settings: Settings, on_progress: Callable[[int, int], None]
) -> Iterator[Paper]:
    """A paper for each, in order. One that cannot be read is `failed`."""

    def read(path: Path) -> Paper:
        data = b""
        try:
            data = _contents(path)
            paper, unscanned = parsers.run(_without_ocr, data, path.name, cap)
            return with_ocr(data, path.name, unscanned) if unscanned else paper
        except (UnreadableError, InterruptedError) as error:
            from earmark_ingest.pipeline import paper_id

            return Paper(id=paper_id(data), title=path.stem, status="failed", error=str(error))

    def with_ocr(data: bytes, file_name: str, pages: Sequence[int]) -> Paper:
        from earmark_ingest.pdf.ocr.scan import Scan
        from earmark_ingest.pdf.reader import scan_page
        from earmark_ingest.pipeline import read_file

        scans: dict[int, Scan] = {}
        on_progress(0, len(pages))
        scanning = parsers.map_or(Scan(), scan_page, repeat(data), pages)
        for page, scan in zip(pages, scanning, strict=True):
            scans[page] = scan
            on_progress(len(scans), len(pages))
        return parsers.run(read_file, data, file_name, cap, scans).paper

    parsers, cap = Parsers(), settings.context_cap
    with ThreadPoolExecutor(len(parsers)) as threads, closing(parsers):
        yield from threads.map(read, paths)


def _without_ocr(data: bytes, file_name: str, cap: int) -> tuple[Paper, list[int]]:
    from earmark_ingest.pipeline import read_file

    paper, unscanned = read_file(data, file_name, cap, {})
    return paper, unscanned


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableError(f"This file cannot be opened: {error.strerror}.") from None
