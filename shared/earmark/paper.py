"""A paper as it is heard and cited.

`text` is as printed. A raised or lowered run of digits and signs is written in Unicode (10⁻⁹, x₁)
and any other in braces (d_{model}, W^{Q}), so that no reader mistakes 10⁶ for 106.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from pydantic import BaseModel

Status = Literal["queued", "ready", "failed"]
Kind = Literal[
    "title",
    "authors",
    "heading",
    "paragraph",
    "equation",
    "table",
    "caption",
    "footnote",
    "reference",
    "code",
]

MAX_BYTES = 100 * 1024 * 1024
MAX_PAGES = 1000


class Box(NamedTuple):
    """Part of one printed line, in fractions of the page from its top left corner."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


class PageSize(NamedTuple):
    """In points, as the page is shown."""

    width: float
    height: float


class Sentence(BaseModel):
    """The unit of speech, cache, highlight and resume. `p12s3` is the third of passage `p12`."""

    id: str
    text: str
    spoken: str
    page: int = 1
    boxes: list[Box] = []
    audio_url: str | None = None


class Passage(BaseModel):
    """One paragraph or its like. Ids count from `p1` in order, and never change."""

    id: str
    kind: Kind
    section: str
    page: int
    text: str
    narrated: bool
    level: int = 0
    """A heading's depth, from 1."""
    references: list[str] = []
    """The ids of the reference entries that it cites."""
    sentences: list[Sentence]


class Notice(BaseModel):
    code: str
    message: str


ENGLISH_INSTEAD = "hinglish_fell_back"


def english_instead(cause: str) -> Notice:
    return Notice(code=ENGLISH_INSTEAD, message=f"Some sentences are read in English. {cause}")


class Cleaning(BaseModel):
    """Counts of batches. One that fell back is also done."""

    total: int = 0
    done: int = 0
    fell_back: int = 0


class Paper(BaseModel):
    """While a scan is being read it is `queued`, and the passages that it has can be played."""

    id: str
    title: str
    status: Status
    error: str | None = None
    authors: list[str] = []
    notices: list[Notice] = []
    cleaning: Cleaning = Cleaning()
    pages: list[PageSize] = []
    """Empty unless the file is a PDF."""
    passages: list[Passage] = []


def context_size(passages: Iterable[Passage]) -> int:
    """The characters that count against the context cap."""
    return sum(len(passage.text) for passage in passages if passage.kind != "reference")


def listening_seconds(spoken: str) -> float:
    """An estimate: narrators say about 15 characters a second."""
    return len(spoken) / 15
