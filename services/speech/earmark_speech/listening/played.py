"""What Earmark may have been saying while a hands-free microphone listened."""

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from earmark.events import AnswerSentence, Done
from earmark.store import questions
from earmark.store.tables import QuestionRow, SentenceRow

COMMAND_SECONDS = 6
"""By then a command's line has been said, and the same words are the listener's again."""


def just_played(db: Session, question: QuestionRow) -> list[str]:
    """The last answer counts however old it is, since "repeat" says it again."""
    is_answer = QuestionRow.outcome.is_distinct_from("command")
    is_fresh = QuestionRow.created_at > question.created_at - COMMAND_SECONDS
    return [
        *_narration_around(db, question),
        *_last_reply(db, question, is_answer),
        *_last_reply(db, question, ~is_answer & is_fresh),
    ]


def _narration_around(db: Session, question: QuestionRow) -> list[str]:
    sentences = select(SentenceRow).filter_by(paper_id=question.paper_id)
    sentences = sentences.order_by(SentenceRow.position)
    if place := db.get(SentenceRow, (question.paper_id, question.sentence_id or "")):
        near = sentences.where(SentenceRow.position.between(place.position - 1, place.position + 1))
    else:
        near = sentences.filter_by(passage_id=question.passage_id)
    hinglish = question.lang == "hinglish"
    return [(hinglish and row.hinglish) or row.spoken for row in db.scalars(near)]


def _last_reply(db: Session, question: QuestionRow, kind: ColumnElement[bool]) -> list[str]:
    last = (
        select(QuestionRow.id)
        .filter_by(paper_id=question.paper_id)
        .where(kind, QuestionRow.id != question.id, QuestionRow.text.is_not(None))
        .order_by(QuestionRow.created_at.desc())
        .limit(1)
    )
    events = [event for _, event in questions.events_after(db, db.scalar(last) or "", 0)]
    sentences = [event.spoken for event in events if isinstance(event, AnswerSentence)]
    return sentences + [event.message for event in events if isinstance(event, Done)]
