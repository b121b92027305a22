"""Works through a paper's cleaning batches, nearest the listener first."""

import time
from collections.abc import Container
from typing import Literal

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from earmark import metrics
from earmark.handlers import Later
from earmark.messages import CleanBatch, RetryCleaning
from earmark.paper import Notice
from earmark.providers.limiter import READING
from earmark.runtime import Runtime
from earmark.store import papers
from earmark.store.database import Transaction
from earmark.store.tables import BatchRow, JobRow, PaperRow, PassageRow, SentenceRow
from earmark.vendors import VendorError
from earmark_ingest.citations import Citations
from earmark_ingest.cleaning.paying import rewrite_for
from earmark_ingest.cleaning.plan import add_batch, queue_turn
from earmark_ingest.cleaning.prompt import Line
from earmark_ingest.cleaning.rewriting import Rewritten

_NOTICE = "cleaning_fell_back"
_LONGEST_WAIT = 300
"""Seconds that a turn may spend waiting for a busy key."""


def clean_batch(runtime: Runtime, message: CleanBatch) -> None:
    with runtime.db.write() as tx:
        paper = papers.change(tx, message.paper_id)
        batch = paper and _take(tx, paper, message.turn)
    if not paper or not batch:
        return
    with runtime.db.read() as db:
        lines = _lines(db, batch)
    result = rewrite_for(runtime, paper.owner_id, lines, "en")
    _wait_for_a_busy_key(runtime, message, result)
    _settle(runtime, message, result)


def fall_back(runtime: Runtime, message: CleanBatch) -> None:
    _settle(runtime, message, Rewritten())


def retry_cleaning(runtime: Runtime, message: RetryCleaning) -> None:
    with runtime.db.write() as tx:
        paper = papers.change(tx, message.paper_id)
        if paper is None:
            return
        papers.drop_notice(paper, _NOTICE)
        failed = select(BatchRow).filter_by(paper_id=paper.id, lang="en", state="fell_back")
        for batch in tx.scalars(failed).all():
            batch.state, batch.taken_by = "waiting", None
            queue_turn(tx, paper.id)


def _take(tx: Transaction, paper: PaperRow, turn: int) -> BatchRow | None:
    """The batch that this turn already has, or else the next that the listener will reach."""
    query = select(BatchRow).filter_by(paper_id=paper.id, lang="en", state="waiting")
    waiting = tx.scalars(query.order_by(BatchRow.position)).all()
    if own := next((batch for batch in waiting if batch.taken_by == turn), None):
        return own
    free = [batch for batch in waiting if batch.taken_by is None]
    if not free:
        return None
    place = _position(tx, paper.id, paper.place)
    ahead = (batch for batch in free if _position(tx, paper.id, batch.sentence_ids[-1]) >= place)
    batch = next(ahead, free[-1])
    batch.taken_by = turn
    return batch


def _position(db: Session, paper_id: str, sentence_id: str | None) -> int:
    return db.scalar(select(SentenceRow.position).filter_by(paper_id=paper_id, id=sentence_id)) or 0


def _lines(db: Session, batch: BatchRow) -> list[Line]:
    """As printed, which keeps a formula's structure, but with citations already gone."""
    parts = select(PassageRow.id, PassageRow.kind, PassageRow.text)
    citations = Citations(db.execute(parts.filter_by(paper_id=batch.paper_id)).all())
    query = select(SentenceRow).filter_by(paper_id=batch.paper_id).order_by(SentenceRow.position)
    return [
        Line(row.id, citations.remove(row.text).text, row.spoken)
        for row in db.scalars(query.where(SentenceRow.id.in_(batch.sentence_ids)))
    ]


def _wait_for_a_busy_key(runtime: Runtime, message: CleanBatch, result: Rewritten) -> None:
    """A wait longer than a provider will sit out is spent off the worker."""
    error = result.error
    wait = (error.retry_after or 0) if isinstance(error, VendorError) else 0
    if wait <= READING.patience or result.spoken:
        return
    with runtime.db.read() as db:
        queued_at = db.scalar(select(JobRow.created_at).filter_by(id=message.job_id)) or 0
    if time.time() + wait < queued_at + _LONGEST_WAIT:
        raise Later(wait)


def _settle(runtime: Runtime, message: CleanBatch, result: Rewritten) -> None:
    with runtime.db.write() as tx:
        paper = papers.change(tx, message.paper_id)
        batch = paper and _take(tx, paper, message.turn)
        if not paper or not batch:
            return
        for sentence_id, spoken in result.spoken.items():
            row = update(SentenceRow).filter_by(paper_id=paper.id, id=sentence_id)
            tx.execute(row.values(spoken=spoken))
        is_whole = all(name in result.spoken for name in batch.sentence_ids)
        _record(tx, batch, cleaned=result.spoken)
        if not is_whole:
            cause = result.error or "The model's wording did not pass the check."
            papers.add_notice(paper, _notice(tx, paper.id, str(cause)))


def _record(tx: Transaction, batch: BatchRow, cleaned: Container[str]) -> None:
    """A batch that was partly cleaned becomes two, so that only the rest is counted and retried."""
    parts: dict[Literal["done", "fell_back"], list[str]] = {
        "done": [name for name in batch.sentence_ids if name in cleaned],
        "fell_back": [name for name in batch.sentence_ids if name not in cleaned],
    }
    tx.delete(batch)
    tx.flush()
    for state, ids in parts.items():
        if ids:
            add_batch(tx, batch.paper_id, ids).state = state
            metrics.count_batch(fell_back=state == "fell_back")
    tx.flush()


def _notice(db: Session, paper_id: str, cause: str) -> Notice:
    batches = db.scalars(select(BatchRow).filter_by(paper_id=paper_id, lang="en")).all()
    chosen = sum(len(batch.sentence_ids) for batch in batches)
    left = sum(len(batch.sentence_ids) for batch in batches if batch.state == "fell_back")
    share = f"{left} of {chosen} hard sentences" if chosen > 1 else "one hard sentence"
    text = f"Cleaning failed for {share}, which the rules read instead. {cause}"
    return Notice(code=_NOTICE, message=text)
