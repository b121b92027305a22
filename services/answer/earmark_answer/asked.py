"""A question, and where the listener was when they asked it."""

from collections.abc import Sequence
from dataclasses import dataclass

from earmark.errors import EarmarkError
from earmark.events import MAX_QUESTION_CHARACTERS, AnswerSentence
from earmark.languages import Lang

MAX_TURNS = 6


@dataclass(frozen=True)
class Turn:
    question: str
    sentences: Sequence[AnswerSentence]
    """Only those that were checked and said."""


@dataclass(frozen=True)
class Asked:
    text: str
    id: str = "local"
    lang: Lang = "en"
    passage_id: str | None = None
    sentence_id: str | None = None
    history: Sequence[Turn] = ()
    """Oldest first."""

    def __post_init__(self) -> None:
        if not self.text.strip():
            raise EarmarkError("The question is empty.")
        if len(self.text) > MAX_QUESTION_CHARACTERS:
            raise EarmarkError(f"A question may have {MAX_QUESTION_CHARACTERS} characters at most.")
