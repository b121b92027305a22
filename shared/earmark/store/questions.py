"""A question's events. The database numbers them, so they can be replayed whatever Redis loses."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import insert, select, update
from sqlalchemy.orm import Session

from earmark import bus, jobs, metrics, usage
from earmark.events import EVENT, Answer, AnswerSentence, Done, Event, Outcome, Source, failure
from earmark.languages import LANGUAGES
from earmark.messages import SpeakReply
from earmark.store import clips
from earmark.store.database import Transaction
from earmark.store.tables import EventRow, PassageRow, QuestionRow
from earmark.voices import VOICES, voices_of

# The vendor that failed in these ways may be the voice's too, and could not say so.
_MAY_SILENCE_THE_VOICE = ("bad_key", "no_credit", "unavailable", "stalled")


class Exchange(NamedTuple):
    question: QuestionRow
    answer: Answer


def record(tx: Transaction, question: QuestionRow, event: Event) -> bool:
    """Append an event, with its audio's address. False if the question has ended or is deleted."""
    outcome = event.outcome if isinstance(event, Done) else None
    number = tx.connection().scalar(
        update(QuestionRow)
        .filter_by(id=question.id, outcome=None)
        .values(last_event=QuestionRow.last_event + 1, outcome=outcome)
        .returning(QuestionRow.last_event)
    )
    if number is None:
        return False
    body = _with_audio(tx, question, event).model_dump_json()
    row = {"question_id": question.id, "number": number, "body": body}
    tx.connection().execute(insert(EventRow), row)
    tx.announce(bus.question_topic(question.id), f"{number} {body}")
    if isinstance(event, Done):
        tx.announce(bus.ENDED, question.id)
        metrics.count_question(event)
    if outcome in ("error", "command"):
        usage.refund(tx, question.owner_id, "questions", 1, charged_at=question.created_at)
    return True


def abandon(tx: Transaction, question_id: str, reason: str) -> None:
    """End a question from outside its pipeline."""
    question = tx.get(QuestionRow, question_id, with_for_update={"key_share": True})
    if question is None or question.outcome:
        return
    for event in ending(tx, question, reason):
        record(tx, question, event)


def ending(db: Session, question: QuestionRow, reason: str) -> list[Event]:
    """`reason` is also the name of the line to say."""
    message = getattr(LANGUAGES[question.lang].lines, reason)
    unsaid: Outcome = "stopped" if reason == "cancelled" else "error"
    return failure(reason, message, _sources(db, question), unsaid=unsaid)


def events_after(db: Session, question_id: str, number: int) -> list[tuple[int, Event]]:
    query = select(EventRow.number, EventRow.body).filter_by(question_id=question_id)
    rows = db.execute(query.where(EventRow.number > number).order_by(EventRow.number))
    return [(number, EVENT.validate_json(body)) for number, body in rows]


def history(
    db: Session, paper_id: str, limit: int | None, before: float | None = None
) -> list[Exchange]:
    """The latest questions that have ended, oldest first. Commands are left out."""
    query = select(QuestionRow).filter_by(paper_id=paper_id)
    query = query.where(QuestionRow.outcome != "command", QuestionRow.text.is_not(None))
    if before is not None:
        query = query.where(QuestionRow.created_at < before)
    asked = db.scalars(query.order_by(QuestionRow.created_at.desc()).limit(limit)).all()
    events = defaultdict(list)
    rows = select(EventRow.question_id, EventRow.body).order_by(EventRow.number)
    for id_, body in db.execute(rows.where(EventRow.question_id.in_([q.id for q in asked]))):
        events[id_].append(EVENT.validate_json(body))
    return [Exchange(q, Answer.drain(events[q.id])) for q in reversed(asked) if events[q.id]]


def _with_audio(tx: Transaction, question: QuestionRow, event: Event) -> Event:
    if question.voice is None or not isinstance(event, AnswerSentence | Done):
        return event
    spoken = event.spoken if isinstance(event, AnswerSentence) else event.message
    if not spoken:
        return event
    voice = VOICES[question.voice]
    vendor_is_down = isinstance(event, Done) and event.reason in _MAY_SILENCE_THE_VOICE
    if vendor_is_down and voice.provider != "local":
        voice = voices_of("local")[0]
    key = clips.register(tx, question.paper_id, spoken, voice, question.lang)
    # The rest wait to be asked for, so that an interrupted answer does not delay the next.
    if isinstance(event, AnswerSentence) and not _said(tx, question):
        jobs.enqueue(tx, SpeakReply(paper_id=question.paper_id, key=key))
    return event.model_copy(update={"audio_url": clips.url(question.paper_id, key)})


def _said(db: Session, question: QuestionRow) -> list[AnswerSentence]:
    return [e for _, e in events_after(db, question.id, 0) if isinstance(e, AnswerSentence)]


def _sources(db: Session, question: QuestionRow) -> list[Source]:
    cited = dict.fromkeys(id_ for sentence in _said(db, question) for id_ in sentence.cites)
    passages = (db.get(PassageRow, (question.paper_id, id_)) for id_ in cited)
    return [Source.model_validate(passage, from_attributes=True) for passage in passages]
