"""From a question to the first audio of its answer, with simulated vendors."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from threading import Event

import httpx

from benchmarks.speed.replies import ATTENTION, BIRTHDAYS
from benchmarks.speed.report import Row, compared, duration, timed
from benchmarks.speed.system import SAMPLE, add, ask, running, script, settle, simulated_vendor
from earmark.providers.base import Message, Prompt
from earmark.providers.connect import connect
from tests.support.speech import recording
from tests.support.vendors import Reply, Sarvam

ROUNDS = 3


def measure(papers: Path) -> Iterator[Row]:
    attention = (papers / "labelled" / "attention.pdf").read_bytes()
    cases = [(SAMPLE, x) for x in BIRTHDAYS] + [(attention, x) for x in ATTENTION]
    typed, spoken, whole, one, hearing = [], [], [], [], []
    with simulated_vendor() as (sarvam, environment), running(environment) as stack:
        for content, exchange in cases * ROUNDS:
            copies = [add(stack.listener, content, until="done") for _ in range(2)]
            reply = Reply(exchange.reply(script(stack.listener, copies[0])))
            clip = recording(exchange.question, "webm")
            sarvam.transcription.default = exchange.question
            settle(stack)
            sarvam.chat.queue(*[reply] * 4)
            heard = ask(stack.listener, copies[0], exchange.question)
            said = [event["spoken"] for event in heard.events if event["type"] == "sentence"]
            typed.append(heard.first_audio)
            spoken.append(ask(stack.listener, copies[1], clip).first_audio)
            with httpx.Client(base_url=sarvam.url, headers=_key(sarvam)) as vendor:
                whole.append(_write(sarvam, 3) + timed(_speak, vendor, " ".join(said)))
                one.append(_write(sarvam, 1) + timed(_speak, vendor, said[0]))
                hearing.append(timed(_transcribe, vendor, clip))
    yield compared("Typed question to first audio", median(typed), median(whole))
    added = median(ours - theirs for ours, theirs in zip(typed, one, strict=True))
    yield Row(
        "The same, against the vendors' own time for one sentence",
        duration(median(typed)),
        duration(median(one)),
        f"{duration(added)} more",
    )
    yield compared(
        "Spoken question to first audio", median(spoken), median(whole) + median(hearing)
    )


def _key(sarvam: Sarvam) -> dict[str, str]:
    return {"api-subscription-key": sarvam.key}


def _write(sarvam: Sarvam, sentences: int) -> float:
    """The time until the model has written so many sentences."""
    provider = connect(sarvam.vendor, sarvam.settings())
    started = time.perf_counter()
    for piece in provider.stream(Prompt("Answer.", [Message("user", "Why?")], 300), Event()):
        sentences -= str(piece).count("].")
        if not sentences:
            break
    return time.perf_counter() - started


def _speak(vendor: httpx.Client, text: str) -> None:
    body = {"text": text, "language_code": "en-IN", "model": "bulbul:v3", "speaker": "shubh"}
    vendor.post("/text-to-speech", json=body).raise_for_status()


def _transcribe(vendor: httpx.Client, clip: bytes) -> None:
    file = {"file": ("question.webm", clip, "audio/webm")}
    vendor.post("/speech-to-text", data={"model": "saaras:v3"}, files=file).raise_for_status()
