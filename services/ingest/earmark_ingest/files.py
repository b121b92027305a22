"""Reading many files at once, so that none of them can stop the others.

Importing the pipeline takes longer than reading most papers, so that is left to the parsers unless
a file is a scan or fails.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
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
            paper = parsers.run(_without_ocr, data, path.name, settings.context_cap)
            if paper.status == "ready":
                return paper
            from earmark_ingest.pipeline import read_paper

            return read_paper(data, path.name, settings, on_progress, parsers.map)
        except (UnreadableError, InterruptedError) as error:
            from earmark_ingest.pipeline import paper_id

            return Paper(id=paper_id(data), title=path.stem, status="failed", error=str(error))

    parsers = Parsers()
    with ThreadPoolExecutor(len(parsers)) as threads, closing(parsers):
        yield from threads.map(read, paths)


def _without_ocr(data: bytes, file_name: str, cap: int) -> Paper:
    from earmark_ingest.pipeline import read_file

    return read_file(data, file_name, cap, {}).paper


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableError(f"This file cannot be opened: {error.strerror}.") from None
