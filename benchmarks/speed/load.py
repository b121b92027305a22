"""Questions while many listen, and many questions at once."""

import asyncio
import itertools
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import aiohttp
import httpx

from benchmarks.speed.replies import BIRTHDAYS
from benchmarks.speed.report import Row, duration, p95
from benchmarks.speed.system import (
    SAMPLE,
    Heard,
    add,
    ask,
    narrated,
    running,
    script,
    settle,
    simulated_vendor,
)
from earmark.paper import listening_seconds
from tests.support.stack import Listener
from tests.support.vendors import Reply

LISTENERS = 500
QUESTIONS_A_SECOND = 4
SECONDS = 60
AT_ONCE = 200
IDLE_QUESTIONS = 30


def measure(papers: Path) -> Iterator[Row]:
    with simulated_vendor() as (sarvam, environment), running(environment) as stack:
        listener = stack.listener
        paper = script(listener, add(listener, SAMPLE, until="done"))
        replies = {x.question: Reply(x.reply(paper)) for x in BIRTHDAYS}
        sentences = narrated(paper)
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(listener.get, [sentence["audio_url"] for sentence in sentences]))
            # Each question has a paper to itself, so that no answer is in any cache.
            count = IDLE_QUESTIONS + QUESTIONS_A_SECOND * SECONDS + AT_ONCE
            copies = list(pool.map(lambda _: add(listener, SAMPLE, "done"), range(count)))
        questions = zip(copies, itertools.cycle(replies))
        sarvam.chat.default = lambda r: next(replies[q] for q in replies if q in r.last_message)
        settle(stack)

        idle = [ask(listener, *next(questions)).first_audio for _ in range(IDLE_QUESTIONS)]
        with ThreadPoolExecutor(AT_ONCE + 1) as pool:
            clips = [(s["audio_url"], s["id"], listening_seconds(s["spoken"])) for s in sentences]
            crowd = pool.submit(asyncio.run, _crowd(stack.url, paper["id"], clips))
            asked = []
            for question in itertools.islice(questions, QUESTIONS_A_SECOND * SECONDS):
                asked.append(pool.submit(ask, listener, *question))
                time.sleep(1 / QUESTIONS_A_SECOND)
            busy = [answer.result().first_audio for answer in asked if not answer.exception()]
            waits, errors = crowd.result()
            yield Row(
                f"{LISTENERS} listeners and {QUESTIONS_A_SECOND} questions a second: p95",
                duration(p95(busy)),
                f"{duration(p95(idle))} (median {duration(median(idle))})",
                f"{duration(p95(busy) - p95(idle))} more; {len(asked) - len(busy)} errors",
            )
            what = f"The same: the listeners' {len(waits):,} cached clips, p95"
            yield Row(what, duration(p95(waits)), "", f"{errors} errors")

            settle(stack)
            with Listener(stack.url, limits=httpx.Limits(max_connections=None)) as many:
                burst = [pool.submit(ask, many, *question) for question in questions]
                whole = [a.result() for a in burst if not a.exception() and _is_whole(a.result())]
            first = duration(p95([heard.first_audio for heard in whole]))
            yield Row(
                f"{AT_ONCE} questions at once: first audio, p95",
                first,
                "",
                f"{len(whole)} answers with every event",
            )


def _is_whole(heard: Heard) -> bool:
    numbers = [event["number"] for event in heard.events]
    sentences = sum(event["type"] == "sentence" for event in heard.events)
    return numbers == list(range(1, len(numbers) + 1)) and sentences == 3


async def _crowd(
    url: str, paper_id: str, clips: list[tuple[str, str, float]]
) -> tuple[list[float], int]:
    """Each listener fetches a clip and keeps its place, then hears the clip out."""
    waits: list[float] = []
    statuses: list[int] = []
    until = time.monotonic() + SECONDS

    async def listen(client: aiohttp.ClientSession, number: int) -> None:
        await asyncio.sleep(number / LISTENERS * 5)
        for audio_url, id_, seconds in itertools.islice(itertools.cycle(clips), number, None):
            if (started := time.monotonic()) > until:
                return
            async with client.get(audio_url) as audio:
                await audio.read()
            waits.append(time.monotonic() - started)
            async with client.put(
                f"/api/papers/{paper_id}/place", json={"sentence_id": id_}
            ) as put:
                statuses.extend((audio.status, put.status))
            await asyncio.sleep(min(started + seconds, until) - time.monotonic())

    async with aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0)) as client:
        await asyncio.gather(*(listen(client, number) for number in range(LISTENERS)))
    return waits, sum(status >= 400 for status in statuses)
