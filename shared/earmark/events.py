"""What happens to a question, in order: `question` first and exactly one `done`, last."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter

MAX_QUESTION_CHARACTERS = 500

Outcome = Literal["answered", "quoted", "declined", "stopped", "fallback", "command", "error"]
CommandName = Literal[
    "pause", "continue", "repeat", "back", "skip", "go_to", "faster", "slower", "bookmark"
]


class Source(BaseModel):
    id: str
    section: str
    page: int
    text: str


class Question(BaseModel):
    type: Literal["question"] = "question"
    id: str


class Stage(BaseModel):
    type: Literal["stage"] = "stage"
    stage: Literal["transcribing", "reading", "checking", "retrying"]


class Transcript(BaseModel):
    type: Literal["transcript"] = "transcript"
    text: str


class Command(BaseModel):
    type: Literal["command"] = "command"
    name: CommandName
    passage_id: str | None = None
    """Where `go_to` and `skip` lead."""


class AnswerSentence(BaseModel):
    type: Literal["sentence"] = "sentence"
    text: str
    spoken: str
    cites: list[str]
    audio_url: str | None = None


class Stopped(BaseModel):
    type: Literal["stopped"] = "stopped"
    reason: str
    """A short code, such as `figure`, `cancelled` or `deadline`."""


class Done(BaseModel):
    type: Literal["done"] = "done"
    outcome: Outcome
    message: str
    """Earmark's own line, never the model's words. An empty one is not spoken."""
    sources: list[Source] = []
    reason: str | None = None
    """A short code for why the answer failed, if it did."""
    audio_url: str | None = None


Event = Annotated[
    Question | Stage | Transcript | Command | AnswerSentence | Stopped | Done,
    Field(discriminator="type"),
]
EVENT: TypeAdapter[Event] = TypeAdapter(Event)


class Answer(BaseModel):
    id: str
    outcome: Outcome
    message: str
    transcript: str | None
    sentences: list[AnswerSentence]
    sources: list[Source]
    events: list[Event]

    @classmethod
    def drain(cls, stream: Iterable[Event]) -> Self:
        events = list(stream)
        first, last = events[0], events[-1]
        assert isinstance(first, Question) and isinstance(last, Done)
        return cls(
            id=first.id,
            outcome=last.outcome,
            message=last.message,
            transcript=next((e.text for e in events if isinstance(e, Transcript)), None),
            sentences=[e for e in events if isinstance(e, AnswerSentence)],
            sources=last.sources,
            events=events,
        )


def failure(
    reason: str, message: str, sources: Sequence[Source], *, unsaid: Outcome = "error"
) -> list[Event]:
    """The last events of a failed answer: `stopped` if anything was said, else `unsaid`."""
    outcome: Outcome = "stopped" if sources else unsaid
    done = Done(outcome=outcome, message=message, sources=list(sources), reason=reason)
    return [Stopped(reason=reason), done] if outcome == "stopped" else [done]
