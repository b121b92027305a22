"""What the fault tests share: a vendor that holds a task in mid-flight, and papers to work on."""

import asyncio
import math
import re
import threading
import uuid

import pytest
from aiohttp import web

from tests.support.stack import read_events
from tests.support.vendors import Reply, Sarvam

COUNTED = "They counted 412 herons [p3]."
STOOD = " The herons stood in the marsh all day [p3]."
SENTENCES = ["They counted 412 herons.", "The herons stood in the marsh all day."]

HELD = Reply(delay=math.inf)
"""Nothing until the vendor is released."""
HELD_HALF_WAY = Reply([COUNTED, STOOD], gap=math.inf)
"""One sentence, and the other when the vendor is released."""

# No limit of Earmark's own is to end a task that a test holds, however slow the machine.
PATIENT = {
    "EARMARK_STALL_SECONDS": "240",
    "EARMARK_QUESTION_DEADLINE": "240",
    "EARMARK_SARVAM_RPM": "10000",
}
FIRST_RUN = pytest.mark.timeout(900)
"""On a fresh machine, a module's first test also installs the servers and the models."""


class HoldingSarvam(Sarvam):
    def __init__(self):
        super().__init__()
        self.chat.default = _lecture_or_answer
        self._released = threading.Event()

    def release(self):
        self._released.set()

    def reset(self):
        self._released.clear()
        for endpoint in (self.chat, self.speech, self.transcription):
            endpoint.reset()

    async def wait(self, reply, usual):
        await (self._hold() if reply.delay == math.inf else super().wait(reply, usual))

    async def send_stream(self, http, reply, stream):
        if reply.gap != math.inf:
            return await super().send_stream(http, reply, stream)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(http)
        first, *rest = stream.chunks
        await response.write(stream.opening + first)
        await self._hold()
        await response.write(b"".join(rest) + stream.closing)
        return response

    async def _hold(self):
        while not self._released.is_set():
            await asyncio.sleep(0.02)


def _lecture_or_answer(request):
    if request.last_message.startswith("1| "):
        return re.sub(r"_\{(\w)\}", r" sub \1", request.last_message)
    return COUNTED + STOOD


def herons(more=""):
    """A paper that no listener has yet."""
    text = "# Herons\n\n## Method\n\nWe counted 412 herons. They stood in the marsh all day.\n"
    return f"{text}\n{more}\n\n<!-- {uuid.uuid4()} -->\n"


def with_a_formula():
    prose = "This sentence is ordinary prose, which the rules say well enough. " * 5
    return herons(f"The weight w_{{i}} is scaled by √d_{{k}} at each step. {prose}")


def post(listener, text):
    """The upload is accepted, and not waited for."""
    return listener.post("/api/papers", files={"file": ("paper.md", text)}).raise_for_status()


def cleaned(listener, paper):
    path = f"/api/papers/{paper['id']}"
    with listener.stream("GET", f"{path}/events") as progress:
        assert list(read_events(progress))[-1]["type"] == "done"
    return listener.get(path).json()


def assert_whole(paper):
    said = [sentence["text"] for passage in paper["passages"] for sentence in passage["sentences"]]
    method = ["Method", "We counted 412 herons.", "They stood in the marsh all day."]
    assert (paper["status"], said) == ("ready", ["Herons", *method])


def audio_url(paper):
    return paper["passages"][-1]["sentences"][-1]["audio_url"]


def until_a_sentence(events):
    seen = []
    for event in events:
        seen.append(event)
        if event["type"] == "sentence":
            return seen
    raise AssertionError(f"no sentence in {seen}")


def resume(listener, seen):
    path = f"/api/questions/{seen[0]['id']}/events"
    with listener.stream("GET", path, headers={"Last-Event-ID": str(seen[-1]["number"])}) as stream:
        return seen + list(read_events(stream.raise_for_status()))


def heard(events):
    """The sentences and the outcome, of events with none missing or doubled."""
    assert [event["number"] for event in events] == list(range(1, len(events) + 1))
    assert [event for event in events if event["type"] == "done"] == events[-1:]
    return [event["text"] for event in events if event["type"] == "sentence"], events[-1]["outcome"]
