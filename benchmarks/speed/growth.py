"""Ten times the paper, the library and the history: does anything grow faster than its input?"""

import io
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from pypdf import PdfWriter

from benchmarks.speed.report import Row, duration, timed
from benchmarks.speed.system import SAMPLE, add, running, script
from earmark_cli.launcher.supervisor import earmark
from tests.support.stack import Listener

TRIALS = 5
USUAL_PAPERS = 50
USUAL_ANSWERS = 20
QUESTION = "Which optimizer did they use?"


def measure(papers: Path) -> Iterator[Row]:
    attention = papers / "labelled" / "attention.pdf"
    pdfs = {times: _repeated(attention, times) for times in (1, 10)}
    with running() as stack:
        listener = stack.listener
        add(listener, pdfs[1])
        yield _growth("150 pages against 15: upload to ready", lambda n: add(listener, pdfs[n]))
        ids = {times: add(listener, pdf) for times, pdf in pdfs.items()}
        yield _growth("The same: opening it", lambda n: listener.get(f"/api/papers/{ids[n]}"))
        copies = {n: [{"id": add(listener, pdfs[n])} for _ in range(TRIALS)] for n in pdfs}
        yield _growth(
            "The same: its first answer, as JSON",
            lambda n: listener.ask(copies[n].pop(), QUESTION, speak=False),
        )
        peak = {times: _peak_megabytes(pdf) for times, pdf in pdfs.items()}
        yield Row(
            "The same: peak memory of `earmark script`",
            f"{peak[10]:.0f} MB",
            f"{peak[1]:.0f} MB",
            f"{peak[10] / peak[1]:.1f} times as much",
        )
        yield _library(listener)
        yield from _history(listener)


def _growth(what: str, work: Callable[[int], object]) -> Row:
    usual, large = (median(timed(work, times) for _ in range(TRIALS)) for times in (1, 10))
    return _row(what, usual, large)


def _row(what: str, usual: float, large: float) -> Row:
    return Row(what, duration(large), duration(usual), f"{large / usual:.1f} times as long")


def _repeated(file: Path, times: int) -> bytes:
    """Its first nine pages so many times, then as often the rest, where the references begin."""
    writer, content = PdfWriter(), io.BytesIO()
    for pages in [(0, 9)] * times + [(9, 15)] * times:
        writer.append(file, pages=pages, import_outline=False)
    writer.write(content)
    return content.getvalue()


def _peak_megabytes(pdf: bytes) -> float:
    with TemporaryDirectory() as folder:
        (file := Path(folder) / "paper.pdf").write_bytes(pdf)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process, peak = psutil.Popen(earmark("script", str(file)), **quiet), 0
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.01)
        return peak / 1e6


def _library(listener: Listener) -> Row:
    seconds = []
    for size in (USUAL_PAPERS, USUAL_PAPERS * 10):
        for _ in range(size - len(listener.get("/api/papers").json()["items"])):
            add(listener, SAMPLE)
        seconds.append(median(timed(listener.get, "/api/papers") for _ in range(9)))
    return _row(f"A library of {USUAL_PAPERS * 10} against {USUAL_PAPERS}", *seconds)


def _history(listener: Listener) -> Iterator[Row]:
    paper = script(listener, add(listener, SAMPLE))
    asking, loading = [], []
    for more in (USUAL_ANSWERS, USUAL_ANSWERS * 9):
        times = [
            timed(lambda: listener.ask(paper, "What do they assume?", speak=False))
            for _ in range(more)
        ]
        asking.append(median(times[-9:]))
        path = f"/api/papers/{paper['id']}/questions?limit=200"
        loading.append(median(timed(listener.get, path) for _ in range(9)))
    yield _row(f"A history of {USUAL_ANSWERS * 10} against {USUAL_ANSWERS}: loading it", *loading)
    yield _row("The same: the next answer", *asking)
