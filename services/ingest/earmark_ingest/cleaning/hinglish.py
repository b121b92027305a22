"""Writes Hinglish narration just ahead of the listener.

A waiting batch is a claim, so that no sentence is paid for twice at once, and goes when its call
ends. One that fell back is a sentence that was read in English: it is tried again when it is next
wanted, and the notice stands while there is any.
"""

from collections.abc import Container, Mapping

from sqlalchemy import delete, select, update

from earmark import jobs, metrics
from earmark.errors import EarmarkError
from earmark.handlers import Later
from earmark.messages import WriteHinglish, WriteHinglishAhead
from earmark.paper import ENGLISH_INSTEAD, english_instead
from earmark.runtime import Runtime
from earmark.store import papers
from earmark.store.database import Transaction
from earmark.store.tables import BatchRow, PaperRow, SentenceRow
from earmark_ingest.cleaning.paying import rewrite_for
from earmark_ingest.cleaning.plan import add_batch
from earmark_ingest.cleaning.prompt import Line
from earmark_ingest.cleaning.rewriting import Rewritten

_FIRST = 2
"""Sentences in the call that the listener waits for."""
_AHEAD = 8
"""Sentences in the call that runs beside it: about a minute of speech."""


Request = WriteHinglish | WriteHinglishAhead


def write_hinglish(runtime: Runtime, message: Request) -> None:
    def keep(spoken: Mapping[str, str]) -> None:
        with runtime.db.write() as tx:
            _store(tx, message.paper_id, spoken)

    with runtime.db.write() as tx:
        paper = papers.change(tx, message.paper_id)
        lines = _claim(tx, message) if paper else []
    if paper and lines:
        result = rewrite_for(runtime, paper.owner_id, lines, "hinglish", keep)
        _settle(runtime, message, result)
        for fell_back in {line.id not in result.spoken for line in lines}:
            metrics.count_batch(fell_back=fell_back)


def give_up(runtime: Runtime, message: Request) -> None:
    _settle(runtime, message, Rewritten())


def _claim(tx: Transaction, message: Request) -> list[Line]:
    # A run that was killed leaves its claim behind.
    _release(tx, message)
    wanted = tx.get(SentenceRow, (message.paper_id, message.sentence_id))
    if wanted is None or wanted.hinglish is not None:
        return []
    claims = select(BatchRow.sentence_ids).filter_by(paper_id=message.paper_id, lang="hinglish")
    taken = {name for batch in tx.scalars(claims.filter_by(state="waiting")) for name in batch}
    is_awaited = isinstance(message, WriteHinglish)
    if wanted.id in taken:
        if is_awaited:
            raise Later(0.2)
        return []
    free = [row for row in _from(tx, wanted) if row.hinglish is None and row.id not in taken]
    batch, rest = (free[:_FIRST], free[_FIRST:]) if is_awaited else (free[:_AHEAD], [])
    _forget_failures(tx, message.paper_id, [wanted.id])
    claim = add_batch(tx, message.paper_id, [row.id for row in batch], "hinglish")
    claim.taken_by = _holder(message)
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


def _store(tx: Transaction, paper_id: str, spoken: Mapping[str, str]) -> None:
    for sentence_id, text in spoken.items():
        row = update(SentenceRow).filter_by(paper_id=paper_id, id=sentence_id)
        tx.execute(row.values(hinglish=text))


def _settle(runtime: Runtime, message: Request, result: Rewritten) -> None:
    with runtime.db.write() as tx:
        paper = papers.change(tx, message.paper_id)
        if paper is None:
            return
        _release(tx, message)
        _store(tx, paper.id, result.spoken)
        _forget_failures(tx, paper.id, result.spoken)
        if isinstance(message, WriteHinglish) and message.sentence_id not in result.spoken:
            _record_failure(tx, paper, message.sentence_id, result.error)
        elif not _failures(tx, paper.id):
            papers.drop_notice(paper, ENGLISH_INSTEAD)


def _record_failure(
    tx: Transaction, paper: PaperRow, sentence_id: str, error: EarmarkError | None
) -> None:
    position = tx.get_one(SentenceRow, (paper.id, sentence_id)).position
    if tx.get(BatchRow, (paper.id, "hinglish", position)) is None:
        add_batch(tx, paper.id, [sentence_id], "hinglish").state = "fell_back"
    cause = str(error or "Their Hinglish did not pass the check.")
    papers.add_notice(paper, english_instead(cause))


def _failures(tx: Transaction, paper_id: str) -> list[BatchRow]:
    query = select(BatchRow).filter_by(paper_id=paper_id, lang="hinglish", state="fell_back")
    return list(tx.scalars(query))


def _forget_failures(tx: Transaction, paper_id: str, sentence_ids: Container[str]) -> None:
    for failure in _failures(tx, paper_id):
        if failure.sentence_ids[0] in sentence_ids:
            tx.delete(failure)
    tx.flush()
