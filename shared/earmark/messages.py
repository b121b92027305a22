"""The tasks that services send each other. They carry ids, never text or keys."""

import hashlib
from typing import ClassVar, Literal, get_args

from pydantic import BaseModel, ConfigDict

Queue = Literal["ingest", "pages", "clean", "answer", "reply", "narration"]
QUEUES: tuple[Queue, ...] = get_args(Queue)


class Message(BaseModel):
    """Equal messages are one job. A task that a service sends only to itself is defined there."""

    model_config = ConfigDict(frozen=True)

    queue: ClassVar[Queue]
    attempts: ClassVar[int] = 3
    background: ClassVar[bool] = False
    """Whether it goes after everything that a listener is waiting for."""

    paper_id: str

    @classmethod
    def task_name(cls) -> str:
        return f"{cls.queue}.{cls.__name__}"

    @property
    def job_id(self) -> str:
        return hashlib.sha256(f"{self.task_name()}{self.model_dump_json()}".encode()).hexdigest()[
            :32
        ]


class ReadPaper(Message):
    queue = "ingest"


class FetchArxiv(Message):
    queue = "ingest"
    arxiv_id: str


class RenderPage(Message):
    queue = "pages"
    page: int


class CleanBatch(Message):
    """Clean whichever waiting batch is nearest the listener when this turn comes."""

    queue = "clean"
    turn: int


class RetryCleaning(Message):
    queue = "clean"


class WriteHinglish(Message):
    """Ends once the sentence has its second spoken form, or cannot have one."""

    queue = "clean"
    sentence_id: str


class WriteHinglishAhead(Message):
    """From this sentence on, unless it is written or in hand. Nobody waits for it."""

    queue = "clean"
    attempts = 1
    sentence_id: str


class AnswerQuestion(Message):
    queue = "answer"
    # A second run could say a sentence twice.
    attempts = 1
    question_id: str


class Transcribe(Message):
    queue = "reply"
    attempts = 2
    question_id: str


class Speak(Message):
    """Ends with the clip's `size` or its `error` set."""

    key: str


class SpeakReply(Speak):
    queue = "reply"


class SpeakNarration(Speak):
    queue = "narration"


class StartExport(Message):
    queue = "narration"
    background = True
    export_id: str
