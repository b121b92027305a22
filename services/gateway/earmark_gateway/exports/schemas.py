from typing import Literal, Self

from pydantic import BaseModel

from earmark.paper import Status
from earmark.store.tables import ExportRow
from earmark.voices import VoiceId


class Estimate(BaseModel):
    """The size of the job, to be shown first when the voice is paid."""

    paid: bool
    seconds: float
    characters: int
    """Those that have no audio yet."""
    rupees: float


class ExportRequest(BaseModel):
    format: Literal["m4b", "mp3"] = "m4b"
    voice: VoiceId | None = None


class Export(BaseModel):
    id: str
    format: Literal["m4b", "mp3"]
    voice: str
    status: Status
    error: str | None
    done: int
    total: int
    size: int
    file_url: str | None = None

    @classmethod
    def of(cls, row: ExportRow) -> Self:
        export = cls.model_validate(row, from_attributes=True)
        if row.status == "ready":
            export.file_url = f"/api/exports/{row.id}/file"
        return export


class Exports(BaseModel):
    items: list[Export]
