"""What cleaning costs: the wait before the first audio, the text sent, and how it scales."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from threading import Event

from benchmarks.speed.report import Row, compared, duration, timed
from benchmarks.speed.system import add, narrated, running, script, settle, simulated_vendor
from earmark.providers.base import Message, Prompt
from earmark.providers.connect import connect
from earmark_cli.launcher.supervisor import earmark
from tests.support.redis_server import redis_server
from tests.support.stack import Listener, Stack, eventually
from tests.support.vendors import Sarvam

BASELINE_BATCHES = 28
BACKLOG_BATCHES = 64
SLOTS = 2


def measure(papers: Path) -> Iterator[Row]:
    attention = (papers / "labelled" / "attention.pdf").read_bytes()
    with (
        simulated_vendor() as (sarvam, environment),
        redis_server() as redis_url,
        running({**environment, "EARMARK_REDIS_URL": redis_url}) as stack,
    ):
        yield _first_audio(stack, sarvam, attention)
        yield _text_sent(stack.listener, sarvam, sorted((papers / "labelled").glob("*.pdf")))
        yield from _scaling(stack, sarvam, attention)


def _first_audio(stack: Stack, sarvam: Sarvam, pdf: bytes) -> Row:
    def first_audio() -> None:
        first = narrated(script(stack.listener, add(stack.listener, pdf)))[0]
        stack.listener.get(first["audio_url"]).raise_for_status()

    def clean_in_turn() -> None:
        provider = connect(sarvam.vendor, sarvam.settings())
        for _ in range(BASELINE_BATCHES):
            list(provider.stream(Prompt("Clean.", [Message("user", "1| Text.")], 300), Event()))

    ours = median(timed(first_audio) for _ in range(5))
    return compared("Upload to first audio, the Attention paper", ours, timed(clean_in_turn))


def _text_sent(listener: Listener, sarvam: Sarvam, files: list[Path]) -> Row:
    """Scans are left out only because OCR is slow."""
    shares, sent, whole = [], 0, 0
    for file in files:
        if file.stem.startswith(("scan", "garbled")):
            continue
        sarvam.chat.reset()
        paper = script(listener, add(listener, file.read_bytes(), until="done"))
        characters = sum(len(request.prompt) for request in sarvam.chat.requests)
        length = sum(len(sentence["text"]) for sentence in narrated(paper))
        sent, whole = sent + characters, whole + length
        shares.append(characters / length)
    what = f"Characters sent for cleaning, {len(shares)} papers"
    return Row(what, f"{sent:,}", f"{whole:,}", f"{sent / whole:.1%}; at most {max(shares):.1%}")


def _scaling(stack: Stack, sarvam: Sarvam, pdf: bytes) -> Iterator[Row]:
    """The launcher's own clean worker is frozen, so that these have the queue to themselves."""
    own = stack.child("clean")
    own.suspend()
    try:
        seconds = {count: _clear_backlog(stack, sarvam, pdf, count) for count in (1, 2, 4)}
    finally:
        own.resume()
    yield Row("A backlog of cleaning, a batch, on 1 worker", duration(seconds[1]))
    for count in (2, 4):
        yield compared(f"The same on {count} workers", seconds[count], seconds[1])


def _clear_backlog(stack: Stack, sarvam: Sarvam, pdf: bytes, workers: int) -> float:
    """Seconds a batch, from the first request to the last reply."""
    listener, backlog, batches = stack.listener, [], 0
    while batches < BACKLOG_BATCHES:
        backlog.append(add(listener, pdf))
        batches += script(listener, backlog[-1])["cleaning"]["total"]
    settle(stack)
    sarvam.chat.reset()
    environment = {**stack.environment, "EARMARK_DATA_DIR": str(stack.data_dir)}
    with ExitStack() as running_workers:
        for _ in range(workers):
            command = earmark("worker", "clean", f"--slots={SLOTS}")
            worker = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
            running_workers.enter_context(worker)
            running_workers.callback(worker.terminate)
        eventually(lambda: sarvam.chat.requests)
        for paper_id in backlog:
            listener.get(f"/api/papers/{paper_id}/events", timeout=600)
        first: float = sarvam.chat.requests[0].at
        return (time.monotonic() - first) / batches
