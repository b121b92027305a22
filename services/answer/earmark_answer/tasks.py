"""The answer worker: runs the pipeline for a stored question, and stores its events."""

from functools import cache
from itertools import islice

from sqlalchemy.orm import Session

from earmark import access, usage
from earmark.events import Command, Event
from earmark.handlers import Handler
from earmark.messages import AnswerQuestion, Queue
from earmark.providers.connect import connect
from earmark.runtime import Runtime
from earmark.store import bookmarks, questions
from earmark.store.database import Transaction
from earmark.store.tables import PaperRow, QuestionRow
from earmark.vendors import default_text_vendor
from earmark_answer import models
from earmark_answer.asked import MAX_TURNS, Asked, Turn
from earmark_answer.cancels import Cancels
from earmark_answer.index import PaperIndex
from earmark_answer.pipeline import answer
from earmark_answer.shelf import Shelf
from earmark_answer.tracing import traced

_shelf = Shelf()
_cancels = cache(Cancels)


def answer_question(runtime: Runtime, message: AnswerQuestion) -> None:
    settings = runtime.settings
    with _cancels(runtime).watching(message.question_id) as ended:
        with runtime.db.read() as db:
            question = db.get(QuestionRow, message.question_id)
            row = db.get(PaperRow, message.paper_id)
            if question is None or row is None or question.outcome:
                return
            paper, asked = _shelf.index_of(db, row), _asked(db, question)
            vendor = access.answering_vendor(db, settings, question.owner_id)
        provider = connect(vendor, settings, redis=runtime.bus.redis) if vendor else None
        with traced(asked, settings, row.id) as record:
            events = answer(asked, paper, provider, settings, record=record, cancelled=ended)
            try:
                # The gateway has stored the first, `question`.
                for event in islice(events, 1, None):
                    with runtime.db.write() as tx:
                        if not _store(tx, question, event, _sentence_at(asked, paper)):
                            ended.set()
            finally:
                events.close()
                if record.attempts:
                    with runtime.db.write() as tx:
                        usage.bill_answer(tx, question.owner_id, vendor, record.usage)


def give_up(runtime: Runtime, message: AnswerQuestion) -> None:
    with runtime.db.write() as tx:
        questions.abandon(tx, message.question_id, "broke")


def warm(runtime: Runtime, queue: Queue) -> None:
    settings = runtime.settings
    _cancels(runtime)
    models.opened(models.needed(settings)[0], settings.cache_dir).logits("Warm", "up")
    if vendor := default_text_vendor(settings):
        connect(vendor, settings)


def _asked(db: Session, question: QuestionRow) -> Asked:
    earlier = questions.history(db, question.paper_id, MAX_TURNS, before=question.created_at)
    return Asked(
        text=question.text or "",
        id=question.id,
        lang=question.lang,
        passage_id=question.passage_id,
        sentence_id=question.sentence_id,
        history=[Turn(turn.question.text or "", turn.answer.sentences) for turn in earlier],
    )


def _sentence_at(asked: Asked, paper: PaperIndex) -> str | None:
    passage = paper.by_id.get(asked.passage_id or "p1")
    return asked.sentence_id or (passage.sentences[0].id if passage and passage.sentences else None)


def _store(tx: Transaction, question: QuestionRow, event: Event, sentence_id: str | None) -> bool:
    if not questions.record(tx, question, event):
        return False
    if isinstance(event, Command) and event.name == "bookmark" and sentence_id:
        bookmarks.add(tx, question.paper_id, sentence_id)
    return True


HANDLERS = [Handler(AnswerQuestion, answer_question, give_up)]
