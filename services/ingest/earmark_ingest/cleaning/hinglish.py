"""Writes Hinglish narration just ahead of the listener.

A batch row is only a claim, so that no sentence is paid for twice at once. It is deleted when its
call ends, and a sentence that failed is tried again when it is next wanted.
"""

from sqlalchemy import delete, select, update

from earmark import jobs, metrics
from earmark.handlers import Later
from earmark.messages import Message, WriteHinglish
from earmark.paper import Notice
from earmark.runtime import Runtime
from earmark.store import papers
from earmark.store.database import Transaction
from earmark.store.tables import BatchRow, SentenceRow
from earmark_ingest.cleaning.paying import rewrite_for
from earmark_ingest.cleaning.prompt import Line
from earmark_ingest.cleaning.rewriting import Rewritten

_FIRST = 2
"""Sentences in the call that the listener waits for."""
_AHEAD = 8
"""Sentences in the call that runs beside it: about a minute of speech."""


class WriteHinglishAhead(Message):
    queue = "clean"
    attempts = 1
    sentence_id: str


Request = WriteHinglish | WriteHinglishAhead


def write_hinglish(runtime: Runtime, message: Request) -> None:
    with runtime.db.write() as tx:
        paper = papers.change(tx, message.paper_id)
        lines = _claim(tx, message) if paper else []
    if paper and lines:
        result = rewrite_for(runtime, paper.owner_id, lines, "hinglish")
        _settle(runtime, message, result)
        metrics.count_batch(fell_back=len(result.spoken) < len(lines))


def give_up(runtime: Runtime, message: Request) -> None:
    _settle(runtime, message, Rewritten())


def _claim(tx: Transaction, message: Request) -> list[Line]:
    wanted = tx.get(SentenceRow, (message.paper_id, message.sentence_id))
    if wanted is None or wanted.hinglish is not None:
        return []
    _release(tx, message)
    claims = select(BatchRow.sentence_ids).filter_by(paper_id=message.paper_id, lang="hinglish")
    taken = {name for batch in tx.scalars(claims) for name in batch}
    is_awaited = isinstance(message, WriteHinglish)
    if wanted.id in taken:
        if is_awaited:
            raise Later(0.2)
        return []
    free = [row for row in _from(tx, wanted) if row.hinglish is None and row.id not in taken]
    batch, rest = (free[:_FIRST], free[_FIRST:]) if is_awaited else (free[:_AHEAD], [])
    tx.add(
        BatchRow(
            paper_id=message.paper_id,
            lang="hinglish",
            position=wanted.position,
            sentence_ids=[row.id for row in batch],
            taken_by=_holder(message),
        )
    )
    if rest:
        jobs.enqueue(tx, WriteHinglishAhead(paper_id=message.paper_id, sentence_id=rest[0].id))
    return [Line(row.id, row.spoken, row.spoken) for row in batch]


def _from(tx: Transaction, first: SentenceRow) -> list[SentenceRow]:
    """What the listener hears next: the narration, or the rest of a passage that they chose."""
    same = SentenceRow.narrated if first.narrated else SentenceRow.passage_id == first.passage_id
    query = select(SentenceRow).filter_by(paper_id=first.paper_id)
    query = query.where(same, SentenceRow.position >= first.position)
    return list(tx.scalars(query.order_by(SentenceRow.position).limit(_FIRST + _AHEAD)))


def _holder(message: Request) -> int:
    return int(message.job_id[:7], 16)


def _release(tx: Transaction, message: Request) -> None:
    claims = delete(BatchRow).filter_by(paper_id=message.paper_id, lang="hinglish")
    tx.execute(claims.filter_by(taken_by=_holder(message)))


def _settle(runtime: Runtime, message: Request, result: Rewritten) -> None:
    with runtime.db.write() as tx:
        paper = papers.change(tx, message.paper_id)
        if paper is None:
            return
        _release(tx, message)
        for sentence_id, spoken in result.spoken.items():
            row = update(SentenceRow).filter_by(paper_id=paper.id, id=sentence_id)
            tx.execute(row.values(hinglish=spoken))
        if isinstance(message, WriteHinglish) and message.sentence_id not in result.spoken:
            cause = result.error or "Their Hinglish did not pass the check."
            text = f"Some sentences are read in English. {cause}"
            papers.add_notice(paper, Notice(code="hinglish_fell_back", message=text))
