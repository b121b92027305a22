"""Saving and loading a paper's script."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, func, insert, select
from sqlalchemy.orm import Session

from earmark import bus
from earmark.paper import Cleaning, Notice, Paper, Passage, listening_seconds
from earmark.store.database import Transaction
from earmark.store.tables import BatchRow, PaperRow, PassageRow, SentenceRow


def change(tx: Transaction, paper_id: str) -> PaperRow | None:
    """The row, locked, or None if it was deleted. Whoever watches the paper is told on commit."""
    tx.announce(bus.paper_topic(paper_id))
    return tx.get(PaperRow, paper_id, with_for_update={"key_share": True})


def append_passages(tx: Transaction, paper: PaperRow, passages: Sequence[Passage]) -> None:
    passage_rows = []
    sentence_rows: list[dict[str, Any]] = []
    seconds = paper.seconds
    for position, passage in enumerate(passages, paper.passage_count):
        fields = passage.model_dump(exclude={"sentences"})
        passage_rows.append({"paper_id": paper.id, "position": position, **fields})
        for sentence in passage.sentences:
            sentence_rows.append(
                {
                    "paper_id": paper.id,
                    "passage_id": passage.id,
                    "position": paper.sentence_count + len(sentence_rows),
                    "narrated": passage.narrated,
                    "starts_at": seconds,
                    **sentence.model_dump(exclude={"audio_url"}),
                }
            )
            seconds += listening_seconds(sentence.spoken) * passage.narrated
    for table, rows in ((PassageRow, passage_rows), (SentenceRow, sentence_rows)):
        if rows:
            tx.connection().execute(insert(table), rows)
    paper.passage_count += len(passage_rows)
    paper.sentence_count += len(sentence_rows)
    paper.seconds = seconds


def add_notice(paper: PaperRow, notice: Notice) -> None:
    """It replaces any other with the same code."""
    drop_notice(paper, notice.code)
    paper.notices = [*paper.notices, notice.model_dump()]


def drop_notice(paper: PaperRow, code: str) -> None:
    paper.notices = [notice for notice in paper.notices if notice["code"] != code]


def fail(tx: Transaction, paper_id: str, error: str) -> None:
    paper = change(tx, paper_id)
    if paper and paper.status == "queued":
        paper.status, paper.error = "failed", error


def load(db: Session, paper: PaperRow) -> Paper:
    return Paper.model_validate(
        {
            "id": paper.id,
            "title": paper.shown_title,
            "status": paper.status,
            "error": paper.error,
            "authors": paper.authors,
            "notices": paper.notices,
            "cleaning": cleaning(db, paper.id),
            "pages": paper.pages,
            "passages": _passages(db.connection(), paper),
        }
    )


def cleaning(db: Session, paper_id: str) -> Cleaning:
    query = select(BatchRow.state, func.count()).filter_by(paper_id=paper_id, lang="en")
    counts = dict(db.execute(query.group_by(BatchRow.state)).all())
    total = sum(counts.values())
    return Cleaning(
        total=total, done=total - counts.get("waiting", 0), fell_back=counts.get("fell_back", 0)
    )


def _passages(connection: Connection, paper: PaperRow) -> list[dict[str, Any]]:
    """Only as many as the row counts: more may be appended between these queries."""
    sentences = defaultdict(list)
    query = select(SentenceRow).filter_by(paper_id=paper.id).order_by(SentenceRow.position)
    for sentence in connection.execute(query).mappings():
        sentences[sentence["passage_id"]].append(dict(sentence))
    passages = select(PassageRow).filter_by(paper_id=paper.id).order_by(PassageRow.position)
    return [
        {**passage, "sentences": sentences[passage["id"]]}
        for passage in connection.execute(passages.limit(paper.passage_count)).mappings()
    ]
