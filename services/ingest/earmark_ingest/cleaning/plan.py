"""Queues a paper's cleaning, within the context cap."""

import secrets
from collections.abc import Iterator, Sequence

from sqlalchemy import func, select

from earmark import access, jobs
from earmark.languages import Lang
from earmark.messages import CleanBatch
from earmark.paper import Passage, Sentence
from earmark.store import papers
from earmark.store.database import Transaction
from earmark.store.tables import BatchRow, SentenceRow
from earmark_ingest.cleaning.flagging import flagged
from earmark_ingest.cleaning.prompt import INSTRUCTIONS

BATCH_CHARACTERS = 2000
"""A reply of this size takes about 15 seconds, and fits the smallest plan's token limit."""

_PER_LINE = len("10| \n")


def plan_cleaning(tx: Transaction, paper_id: str, passages: Sequence[Passage]) -> None:
    """Call it after `append_passages`, with the same passages. A scan calls it many times."""
    paper = papers.change(tx, paper_id)
    if paper is None or access.text_vendor(tx, tx.settings, paper.owner_id) is None:
        return
    room = tx.settings.context_cap - _planned(tx, paper_id)
    for batch in _batches(flagged(passages), room):
        add_batch(tx, paper_id, [sentence.id for sentence in batch])
        queue_turn(tx, paper_id)


def add_batch(tx: Transaction, paper_id: str, ids: list[str], lang: Lang = "en") -> BatchRow:
    first = tx.get_one(SentenceRow, (paper_id, ids[0]))
    batch = BatchRow(paper_id=paper_id, lang=lang, position=first.position, sentence_ids=ids)
    tx.add(batch)
    return batch


def queue_turn(tx: Transaction, paper_id: str) -> None:
    """One for each waiting batch. Random, so that a retry is never taken for a turn just ending."""
    jobs.enqueue(tx, CleanBatch(paper_id=paper_id, turn=secrets.randbits(31)))


def _planned(tx: Transaction, paper_id: str) -> int:
    query = select(BatchRow.sentence_ids).filter_by(paper_id=paper_id, lang="en")
    batches = tx.scalars(query).all()
    ids = [name for batch in batches for name in batch]
    size = select(func.sum(func.length(SentenceRow.text) + _PER_LINE)).filter_by(paper_id=paper_id)
    sentences = tx.scalar(size.where(SentenceRow.id.in_(ids))) or 0
    return int(sentences) + len(batches) * len(INSTRUCTIONS["en"])


def _batches(sentences: Sequence[Sentence], room: int) -> Iterator[list[Sentence]]:
    """The earliest that fit in `room`, which each batch's instructions count against too."""
    batch: list[Sentence] = []
    for sentence in sentences:
        if batch and sum(len(each.text) for each in [*batch, sentence]) > BATCH_CHARACTERS:
            yield batch
            batch = []
        room -= len(sentence.text) + _PER_LINE + (0 if batch else len(INSTRUCTIONS["en"]))
        if room < 0:
            break
        batch.append(sentence)
    if batch:
        yield batch
