"""From a file to a script, through the gateway and the command line, against plain pypdf."""

import gc
import logging
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from pypdf import PdfReader

from benchmarks.speed.report import Row, compared, duration, timed
from benchmarks.speed.system import add, running
from earmark_cli.launcher.supervisor import earmark

_PLAIN = """
import multiprocessing, sys, pypdf
def text(file):
    return "".join(page.extract_text() for page in pypdf.PdfReader(file).pages)
files = sys.argv[1:]
print(*(multiprocessing.get_context("fork").Pool().imap if files[1:] else map)(text, files))
"""


def measure(papers: Path) -> Iterator[Row]:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    # Or pypdf would pay for collecting among all that this process has imported.
    gc.freeze()
    files = sorted((papers / "unlabelled").glob("*.pdf"))
    ours, theirs, scans = {}, {}, {}
    with running() as stack:
        for _ in range(2):
            add(stack.listener, (papers / "labelled" / "attention.pdf").read_bytes())
        for file in files:
            seconds = timed(add, stack.listener, file.read_bytes())
            newest = stack.listener.get("/api/papers").json()["items"][0]["id"]
            with stack.listener.stream("GET", f"/api/papers/{newest}/events") as progress:
                scanned = '"pages_to_scan":0' not in progress.read().decode()
            if scanned:
                scans[file] = seconds
            else:
                ours[file], theirs[file] = seconds, timed(_plain_text, file)
    what = f"Upload to ready, {len(ours)} PDFs in turn"
    yield compared(what, sum(ours.values()), sum(theirs.values()))
    ratios = [theirs[file] / ours[file] for file in ours]
    yield Row(
        "The same, the median file",
        duration(median(ours.values())),
        duration(median(theirs.values())),
        f"{median(ratios):.2f} times; the worst file {min(ratios):.2f}",
    )
    if scans:
        what = f"Upload to ready, the other {len(scans)}, which have pages that need OCR"
        yield Row(what, duration(sum(scans.values())), "cannot read those pages")
    yield compared("`earmark script` on those PDFs, both on every core", *_commands(*ours))
    singles = zip(*map(_commands, list(ours)[::4]), strict=True)
    yield compared("`earmark script` on one PDF, the median", *map(median, singles))


def _commands(*files: Path) -> tuple[float, float]:
    names = list(map(str, files))
    ours, theirs = earmark("script", "--json", *names), [sys.executable, "-c", _PLAIN, *names]
    return timed(_run, ours), timed(_run, theirs)


def _plain_text(file: Path) -> list[str]:
    return [page.extract_text() for page in PdfReader(file).pages]


def _run(command: list[str]) -> None:
    subprocess.run(command, check=True, capture_output=True)
