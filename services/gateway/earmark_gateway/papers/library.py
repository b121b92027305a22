"""Adding and removing papers."""

import hashlib
from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import BinaryIO

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from earmark import bus, jobs, quotas
from earmark.messages import FetchArxiv, Message, ReadPaper
from earmark.runtime import Runtime
from earmark.store import blobs
from earmark.store.database import Transaction
from earmark.store.tables import PaperRow, QuestionRow, new_id


def add_file(runtime: Runtime, owner: str, file_name: str, content: BinaryIO) -> PaperRow:
    """The file is read a piece at a time, so that many large uploads cannot fill the memory."""
    digest = hashlib.sha256()
    while piece := content.read(2**20):
        digest.update(piece)
    # Some browsers send a whole path, with either kind of slash.
    name = PureWindowsPath(file_name).name[-200:] or "paper"
    paper = PaperRow(
        id=new_id(),
        owner_id=owner,
        origin=digest.hexdigest(),
        file_name=name,
        title=name,
        size=content.tell(),
    )
    content.seek(0)
    # Stored first, so that an accepted paper always has its file.
    runtime.blobs.put(blobs.source(paper.id), content)
    kept = None
    try:
        kept = _add(runtime, paper, ReadPaper(paper_id=paper.id))
        return kept
    finally:
        if kept is not paper:
            runtime.blobs.delete_paper(paper.id)


def add_from_arxiv(runtime: Runtime, owner: str, arxiv_id: str) -> PaperRow:
    paper = PaperRow(
        id=new_id(),
        owner_id=owner,
        origin=f"arxiv:{arxiv_id}",
        file_name=f"{arxiv_id.replace('/', '-')}.pdf",
        title=f"arXiv:{arxiv_id}",
    )
    return _add(runtime, paper, FetchArxiv(paper_id=paper.id, arxiv_id=arxiv_id))


def remove(runtime: Runtime, paper_id: str) -> None:
    with runtime.db.write(alone=True) as tx:
        delete_rows(tx, PaperRow.id == paper_id)
    runtime.blobs.delete_paper(paper_id)


def delete_rows(tx: Transaction, which: ColumnElement[bool]) -> Sequence[str]:
    """The ids of the papers, whose blobs the caller deletes once this has committed.

    An answer under way is stopped. Any other running task clears up after itself when it ends.
    """
    unanswered = select(QuestionRow.id).filter_by(outcome=None).join(PaperRow).where(which)
    for question_id in tx.scalars(unanswered):
        tx.announce(bus.ENDED, question_id)
        tx.announce(bus.question_topic(question_id))
    paper_ids = tx.scalars(delete(PaperRow).where(which).returning(PaperRow.id)).all()
    for paper_id in paper_ids:
        tx.announce(bus.paper_topic(paper_id))
    return paper_ids


def _add(runtime: Runtime, paper: PaperRow, first_step: Message) -> PaperRow:
    """The same file twice is one paper, but one that failed is tried afresh."""
    with runtime.db.write() as tx:
        quotas.take_turn(tx, paper.owner_id)
        earlier = _same_paper(tx, paper)
        if earlier and earlier.status != "failed":
            return earlier
        if earlier:
            tx.delete(earlier)
            tx.flush()
        quotas.require(tx, tx.settings, paper.owner_id, "papers", 1)
        # The size of an arXiv paper is checked when it has been fetched.
        quotas.require(tx, tx.settings, paper.owner_id, "storage", paper.size or 1)
        tx.add(paper)
        jobs.enqueue(tx, first_step)
    if earlier:
        runtime.blobs.delete_paper(earlier.id)
    return paper


def _same_paper(db: Session, paper: PaperRow) -> PaperRow | None:
    return db.scalar(select(PaperRow).filter_by(owner_id=paper.owner_id, origin=paper.origin))
