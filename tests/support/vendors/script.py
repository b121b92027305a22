"""What a loopback vendor is told to do, and its record of what it was asked."""

import re
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    first_token: float = 0
    word: float = 0
    speech: float = 0
    speech_character: float = 0
    transcription: float = 0


SIMULATED = Timing(
    first_token=0.4, word=1 / 40, speech=0.15, speech_character=0.003, transcription=0.3
)


@dataclass(frozen=True)
class Reply:
    text: str | Sequence[str] = ""
    """A chat reply or a transcript. A string streams word by word, a list chunk by chunk."""
    status: int = 200
    retry_after: float | None = None
    error: str = "Scripted failure."
    """The vendor's own words in an error body."""
    delay: float | None = None
    """Seconds before the first byte, in place of the server's timing."""
    gap: float | None = None
    """Seconds between chunks, in place of the server's timing."""
    reasoning: str = ""
    end: Literal["whole", "length", "refusal", "error", "close", "reset", "stall"] = "whole"
    """What follows the text: a finish reason, an error event, a clean close with no finish
    reason, a broken connection, or nothing but pings. With no text, a stall sends no headers."""
    afterwards: Literal["close", "reset", "stall"] = "close"
    """What becomes of the connection once a reply has ended."""
    counted: bool = True
    """False leaves out the token counts, which chat completions need not give."""
    audio: bytes | None = None
    """In place of the tone that speech otherwise is."""

    @property
    def chunks(self) -> list[str]:
        return re.findall(r"\s*\S+|\s+", self.text) if isinstance(self.text, str) else [*self.text]


@dataclass
class Request:
    headers: dict[str, str]
    """Names are in lower case."""
    body: dict[str, Any]
    """The JSON, or a form's fields with its `file` as bytes and that part's `file_type`."""
    connection: int
    """The client's port, which is the same for requests that share a connection."""
    at: float = field(default_factory=time.monotonic)
    status: int | None = None
    dropped: bool = False
    """Whether the client hung up before the reply ended."""

    @property
    def prompt(self) -> str:
        """All that a model was sent, whichever the protocol."""
        parts = [self.body.get("system", ""), *(m["content"] for m in self.body["messages"])]
        return "\n\n".join(filter(None, map(_text, parts)))

    @property
    def last_message(self) -> str:
        return _text(self.body["messages"][-1]["content"])


def _text(content: str | list[dict[str, Any]]) -> str:
    return content if isinstance(content, str) else "\n\n".join(b["text"] for b in content)


Script = str | Reply | Callable[[Request], str | Reply]


class Endpoint:
    """One API. Requests that pass its checks get the queued replies in turn, then `default`."""

    def __init__(self, default: Script) -> None:
        self.default = default
        self.requests: list[Request] = []
        self._queued: deque[Script] = deque()

    def queue(self, *replies: Script) -> None:
        self._queued.extend(replies)

    def reset(self) -> None:
        self._queued.clear()
        self.requests.clear()

    def reply_to(self, request: Request) -> Reply:
        script = self._queued.popleft() if self._queued else self.default
        reply = script(request) if callable(script) else script
        return Reply(reply) if isinstance(reply, str) else reply

    @property
    def dropped(self) -> int:
        return sum(request.dropped for request in self.requests)

    def wait_for(self, *, requests: int = 0, dropped: int = 0, timeout: float = 10) -> None:
        deadline = time.monotonic() + timeout
        while len(self.requests) < requests or self.dropped < dropped:
            if time.monotonic() > deadline:
                raise TimeoutError(f"{len(self.requests)} requests came, {self.dropped} dropped")
            time.sleep(0.01)
