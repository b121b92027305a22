from fastapi import APIRouter, Response
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from earmark.store import bookmarks, questions
from earmark.store.tables import BookmarkRow, PassageRow, SentenceRow
from earmark_gateway.errors import found
from earmark_gateway.notes.markdown import notes
from earmark_gateway.notes.schemas import Bookmark, Bookmarks
from earmark_gateway.ownership import OwnedPaper
from earmark_gateway.responses import attachment, documented
from earmark_gateway.state import RuntimeDep

router = APIRouter(prefix="/api/papers/{paper_id}", tags=["notes"])


@router.get("/bookmarks")
def list_bookmarks(paper: OwnedPaper, runtime: RuntimeDep) -> Bookmarks:
    with runtime.db.read() as db:
        return Bookmarks(items=_bookmarks(db, paper.id))


@router.put("/bookmarks/{sentence_id}", status_code=204)
def add_bookmark(sentence_id: str, paper: OwnedPaper, runtime: RuntimeDep) -> None:
    with runtime.db.write() as tx:
        found(tx.get(SentenceRow, (paper.id, sentence_id)), "sentence")
        bookmarks.add(tx, paper.id, sentence_id)


@router.delete("/bookmarks/{sentence_id}", status_code=204)
def remove_bookmark(sentence_id: str, paper: OwnedPaper, runtime: RuntimeDep) -> None:
    with runtime.db.write() as tx:
        tx.execute(delete(BookmarkRow).filter_by(paper_id=paper.id, sentence_id=sentence_id))


@router.get("/notes", response_class=Response, responses=documented("text/markdown"))
def export_notes(paper: OwnedPaper, runtime: RuntimeDep) -> Response:
    title = paper.shown_title
    with runtime.db.read() as db:
        text = notes(title, _bookmarks(db, paper.id), questions.history(db, paper.id, limit=None))
    return Response(text, media_type="text/markdown", headers=attachment(title, "md"))


def _bookmarks(db: Session, paper_id: str) -> list[Bookmark]:
    query = (
        select(BookmarkRow.sentence_id, SentenceRow.text, PassageRow.section, SentenceRow.page)
        .where(BookmarkRow.paper_id == paper_id)
        .where(SentenceRow.paper_id == paper_id, SentenceRow.id == BookmarkRow.sentence_id)
        .where(PassageRow.paper_id == paper_id, PassageRow.id == SentenceRow.passage_id)
        .order_by(SentenceRow.position)
    )
    return [Bookmark.model_validate(row) for row in db.execute(query).mappings()]
