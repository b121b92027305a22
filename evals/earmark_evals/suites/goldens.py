"""A golden, and a file of them: one JSON object a line."""

import hashlib
import json
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError

from earmark.errors import EarmarkError
from earmark.events import MAX_QUESTION_CHARACTERS
from earmark.languages import Lang


class GoldenError(EarmarkError):
    """Its text may quote a question or a paper."""


class EarlierTurn(BaseModel):
    model_config = ConfigDict(extra="forbid")

    question: str
    answer: str
    evidence: list[str] = []
    """Phrases of the passages that the answer cited."""


class Golden(BaseModel):
    """Passages are named by a phrase, because their ids shift as the reading of files improves."""

    model_config = ConfigDict(extra="forbid")

    question: str = Field(pattern=r"\S", max_length=MAX_QUESTION_CHARACTERS)
    passage_contains: str | None = None
    """The passage that the listener is hearing."""
    lang: Lang = "en"
    expected_output: str | None
    """The answer must hold each figure that this has in digits. None marks a draft."""
    evidence: list[str] | None = None
    """The answer must cite one of these passages. By default, the one being heard."""
    answerable: bool = True
    history: list[EarlierTurn] = []
    kind: str = "fact"
    max_sentences: PositiveInt = 4
    paper_id: str | None = None
    """For a file that spans papers."""
    labelled_by: str | None = None
    note: str | None = None

    @property
    def key(self) -> str:
        """The same from run to run, even if what is expected is reworded."""
        earlier = [turn.question for turn in self.history]
        asked = [self.paper_id, self.question, self.passage_contains, self.lang, earlier]
        return hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:16]


def read_lines(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise EarmarkError(f"{path} cannot be opened: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise EarmarkError(f"{path} is not UTF-8 text. Goldens are JSON Lines.") from None
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise EarmarkError(f"{path} holds no questions.")
    return lines


def invalid(path: Path, number: int, error: ValidationError) -> GoldenError:
    first = error.errors()[0]
    field = "".join(f"{name}: " for name in first["loc"])
    return GoldenError(f"{path}, line {number}: {field}{first['msg']}.")


def read_goldens(path: Path) -> list[Golden]:
    goldens: dict[str, Golden] = {}
    for number, line in read_lines(path):
        try:
            golden = Golden.model_validate_json(line)
        except ValidationError as error:
            raise invalid(path, number, error) from None
        if not golden.expected_output:
            raise GoldenError(f"{path}, line {number}: this is a draft. Write its expected_output.")
        if goldens.setdefault(golden.key, golden) is not golden:
            raise GoldenError(f"{path}, line {number}: an earlier line asks the same.")
    return list(goldens.values())
