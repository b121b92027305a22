from typing import Annotated, Literal, Self

from pydantic import BaseModel, StringConstraints

from earmark.paper import Cleaning, Paper, Status
from earmark.store.tables import PaperRow


class Summary(BaseModel):
    id: str
    title: str
    authors: list[str]
    status: Status
    error: str | None
    seconds: float
    """Estimated, at normal speed."""
    seconds_left: float
    created_at: float
    opened_at: float

    @classmethod
    def of(cls, paper: PaperRow) -> Self:
        return cls(
            id=paper.id,
            title=paper.shown_title,
            authors=paper.authors,
            status=paper.status,
            error=paper.error,
            seconds=round(paper.seconds),
            seconds_left=round(paper.seconds - paper.seconds_heard),
            created_at=paper.created_at,
            opened_at=paper.opened_at,
        )


class Library(BaseModel):
    items: list[Summary]
    """The one last listened to comes first."""


class OpenPaper(Paper):
    place: str | None
    """The id of the sentence that the listener is at."""
    over_cap: bool


class Progress(BaseModel):
    """Sent at once and on each change. The last is `done`: nothing more is under way."""

    type: Literal["progress", "done"]
    status: Status
    error: str | None
    stage: Literal["waiting", "fetching", "reading", "scanning"]
    pages_to_scan: int
    pages_scanned: int
    passages: int
    cleaning: Cleaning


class ArxivImport(BaseModel):
    reference: Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)]
    """An arXiv id or link."""


class Rename(BaseModel):
    title: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]


class Place(BaseModel):
    sentence_id: str
