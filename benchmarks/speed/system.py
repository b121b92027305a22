"""A warm system to measure, and the steps that several benchmarks take in it."""

import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil

from tests.support.stack import Listener, Stack, read_events
from tests.support.vendors import SIMULATED, Reply, Request, Sarvam

Json = dict[str, Any]

SAMPLE = (files("earmark_gateway") / "sample" / "sample.md").read_bytes()
CLEANING_SECONDS = 3


@contextmanager
def running(environment: Mapping[str, str] | None = None) -> Iterator[Stack]:
    with TemporaryDirectory() as folder, Stack(Path(folder), environment) as stack:
        settle(stack)
        yield stack


@contextmanager
def simulated_vendor() -> Iterator[tuple[Sarvam, dict[str, str]]]:
    """Sarvam on loopback, and the settings that use it with its rate limit out of the way."""
    with Sarvam(timing=SIMULATED) as sarvam:
        sarvam.chat.default = cleaned
        yield sarvam, {**sarvam.env, "EARMARK_SARVAM_RPM": "1000000"}


def cleaned(request: Request) -> Reply:
    return Reply([request.last_message], delay=CLEANING_SECONDS, gap=0)


def family(stack: Stack) -> list[Any]:
    launcher = psutil.Process(stack.process.pid)
    return [launcher, *launcher.children(recursive=True)]


def settle(stack: Stack) -> None:
    """Wait until the models are loaded and nothing else is at work."""
    used, before = 0.0, -1.0
    while used - before > 0.1:
        time.sleep(1)
        before, used = used, sum(sum(process.cpu_times()[:2]) for process in family(stack))


def fresh(content: bytes) -> bytes:
    """The same paper as another file, so that nothing is found in a cache."""
    mark = uuid.uuid4().hex
    return content + (f"\n%{mark}\n" if content[:4] == b"%PDF" else f"\n<!-- {mark} -->\n").encode()


def add(listener: Listener, content: bytes, until: str = "ready") -> str:
    """Upload a fresh copy, and wait until it is `ready`, or `done` with cleaning too."""
    name = "paper.pdf" if content[:4] == b"%PDF" else "paper.md"
    accepted = listener.post("/api/papers", files={"file": (name, fresh(content))})
    paper_id: str = accepted.raise_for_status().json()["id"]
    with listener.stream("GET", f"/api/papers/{paper_id}/events") as progress:
        for event in read_events(progress):
            assert event["status"] != "failed", event["error"]
            if until in (event["status"], event["type"]):
                break
    return paper_id


def script(listener: Listener, paper_id: str) -> Json:
    paper: Json = listener.get(f"/api/papers/{paper_id}").raise_for_status().json()
    return paper


def narrated(paper: Json) -> list[Json]:
    return [s for passage in paper["passages"] if passage["narrated"] for s in passage["sentences"]]


class Heard(NamedTuple):
    first_audio: float
    """Seconds from sending the question to holding all of its first sentence's audio."""
    events: list[Json]


def ask(listener: Listener, paper_id: str, question: str | bytes) -> Heard:
    """As the page does, typed or as a recording."""
    body: Json = {"json": {"question": question}}
    if isinstance(question, bytes):
        body = {"files": {"audio": ("question.webm", question, "audio/webm")}}
    path, headers = f"/api/papers/{paper_id}/questions", {"Accept": "text/event-stream"}
    started, first_audio, events = time.perf_counter(), None, []
    with listener.stream("POST", path, headers=headers, **body) as response:
        for event in read_events(response.raise_for_status()):
            events.append(event)
            if event["type"] == "sentence" and first_audio is None:
                listener.get(event["audio_url"]).raise_for_status()
                first_audio = time.perf_counter() - started
    assert first_audio and events[-1]["outcome"] in ("answered", "quoted"), events[-2:]
    return Heard(first_audio, events)
