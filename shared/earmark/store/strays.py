"""Files whose paper is gone: a process died between deleting the rows and deleting them."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from earmark.store.blobs import Blobs
from earmark.store.database import Database
from earmark.store.tables import PaperRow, new_id

_UPLOAD_TIME = timedelta(hours=1)
"""An upload's file is stored before its row."""


def stray_papers(database: Database, blobs: Blobs) -> list[str]:
    """Never acted on unasked: beside the wrong database, every paper's files would look stray."""
    with_files = set(filter(_is_id, blobs.paper_ids()))
    with database.read() as db:
        unknown = with_files - set(db.scalars(select(PaperRow.id)))
    settled = datetime.now(UTC) - _UPLOAD_TIME
    return [
        paper_id
        for paper_id in sorted(unknown)
        if all(blob["last_modified"] < settled for blob in blobs.store.list(paper_id).collect())
    ]


def _is_id(name: str) -> bool:
    return len(name) == len(new_id()) and not name.strip("0123456789abcdef")
