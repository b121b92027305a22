from typing import Annotated

from pydantic import BaseModel, StringConstraints

from earmark.events import MAX_QUESTION_CHARACTERS, Answer
from earmark.languages import Lang
from earmark.voices import VoiceId


class Setting(BaseModel):
    """Where the listener is and how they want the answer."""

    passage_id: str | None = None
    sentence_id: str | None = None
    """It implies the passage. With neither, the listener's kept place is used."""
    lang: Lang = "en"
    speak: bool = True
    voice: VoiceId | None = None


class TypedQuestion(Setting):
    question: Annotated[
        str,
        StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_QUESTION_CHARACTERS),
    ]


class SpokenQuestion(Setting):
    hands_free: bool = False
    """The page heard something by itself. Noise or an echo ends as the command `continue`."""


class PastAnswer(Answer):
    question: str
    passage_id: str | None
    flagged: bool
    created_at: float


class History(BaseModel):
    items: list[PastAnswer]
    """Oldest first."""


class Flag(BaseModel):
    note: Annotated[str, StringConstraints(max_length=1000)] = ""
