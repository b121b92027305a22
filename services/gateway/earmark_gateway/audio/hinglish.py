"""Having Hinglish written before it is wanted, and never waiting long for it."""

from fastapi.concurrency import run_in_threadpool
from sqlalchemy import select

from earmark import access, jobs
from earmark.messages import WriteHinglish, WriteHinglishAhead
from earmark.paper import english_instead
from earmark.runtime import Runtime
from earmark.store import papers
from earmark.store.tables import PaperRow, SentenceRow
from earmark_gateway.state import Gateway
from earmark_gateway.waiting import ends_within

_PATIENCE_SECONDS = 5
"""A longer silence is worse than a sentence in English."""
_LEAD = 4
"""In sentences: time for a slow model to begin on the next batch."""


async def wait_for_hinglish(gateway: Gateway, paper_id: str, sentence_id: str) -> None:
    message = WriteHinglish(paper_id=paper_id, sentence_id=sentence_id)
    if not await ends_within(_PATIENCE_SECONDS, gateway, message):
        await run_in_threadpool(_explain_delay, gateway.runtime, message)


def write_ahead(runtime: Runtime, paper: PaperRow, sentence_id: str) -> None:
    place = select(SentenceRow.position).filter_by(paper_id=paper.id, id=sentence_id, narrated=True)
    coming = select(SentenceRow).filter_by(paper_id=paper.id, narrated=True)
    coming = coming.where(SentenceRow.position >= place.correlate(None).scalar_subquery())
    with runtime.db.read() as db:
        later = db.scalar(coming.order_by(SentenceRow.position).offset(_LEAD).limit(1))
        if later is None or later.hinglish is not None:
            return
        if not access.can_speak(db, runtime.settings, paper.owner_id, 0):
            return
    with runtime.db.write() as tx:
        jobs.enqueue(tx, WriteHinglishAhead(paper_id=paper.id, sentence_id=later.id))


def _explain_delay(runtime: Runtime, message: WriteHinglish) -> None:
    """The worker replaces or removes this notice when a call ends."""
    with runtime.db.write() as tx:
        paper = papers.change(tx, message.paper_id)
        sentence = tx.get(SentenceRow, (message.paper_id, message.sentence_id))
        if paper and sentence and sentence.hinglish is None and jobs.is_pending(tx, message):
            papers.add_notice(paper, english_instead("Their Hinglish was not written in time."))
