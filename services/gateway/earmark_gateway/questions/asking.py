"""Accepting a question and handing it to a worker."""

import time

from fastapi import HTTPException
from sqlalchemy import select
from sqlalchemy.orm import Session

from earmark import access, jobs, usage
from earmark.events import Question, Stage
from earmark.messages import AnswerQuestion, Transcribe
from earmark.runtime import Runtime
from earmark.store import blobs, questions
from earmark.store.database import Transaction
from earmark.store.tables import PaperRow, PassageRow, QuestionRow, SentenceRow, new_id
from earmark_gateway.questions.schemas import Setting, SpokenQuestion, TypedQuestion


def ask_typed(runtime: Runtime, paper: PaperRow, asked: TypedQuestion) -> str:
    with runtime.db.write() as tx:
        question = _open(tx, paper, asked, QuestionRow(id=new_id(), text=asked.question))
        jobs.enqueue(tx, AnswerQuestion(paper_id=paper.id, question_id=question.id))
    return question.id


def ask_spoken(runtime: Runtime, paper: PaperRow, asked: SpokenQuestion, recording: bytes) -> str:
    question = QuestionRow(id=new_id(), hands_free=asked.hands_free)
    name = blobs.recording(paper.id, question.id)
    runtime.blobs.put(name, recording)
    try:
        with runtime.db.write() as tx:
            _open(tx, paper, asked, question)
            questions.record(tx, question, Stage(stage="transcribing"))
            jobs.enqueue(tx, Transcribe(paper_id=paper.id, question_id=question.id))
    except BaseException:
        runtime.blobs.delete(name)
        raise
    return question.id


def _open(tx: Transaction, paper: PaperRow, setting: Setting, question: QuestionRow) -> QuestionRow:
    if not paper.passage_count:
        raise HTTPException(409, paper.error or "The paper is still being read.")
    question.owner_id, question.paper_id, question.lang = paper.owner_id, paper.id, setting.lang
    question.passage_id, question.sentence_id = _whereabouts(tx, paper, setting)
    question.deadline = time.time() + tx.settings.question_deadline
    if setting.speak:
        question.voice = access.choose_voice(tx, tx.settings, paper.owner_id, setting.voice).id
    # What hands-free heard may be a cough, which should not cost the listener an answer.
    if not question.hands_free:
        unanswered = select(QuestionRow.id).filter_by(paper_id=paper.id, outcome=None)
        for earlier in tx.scalars(unanswered).all():
            questions.abandon(tx, earlier, "cancelled")
    usage.charge(tx, paper.owner_id, "questions", 1)
    tx.add(question)
    tx.flush()
    questions.record(tx, question, Question(id=question.id))
    return question


def _whereabouts(db: Session, paper: PaperRow, setting: Setting) -> tuple[str | None, str | None]:
    """The ids of the current passage and sentence, fixed now: the place may move on meanwhile."""
    if setting.passage_id and not setting.sentence_id:
        if not db.get(PassageRow, (paper.id, setting.passage_id)):
            raise HTTPException(422, "The paper has no such passage.")
        return setting.passage_id, None
    if not (sentence_id := setting.sentence_id or paper.place):
        return None, None
    if not (sentence := db.get(SentenceRow, (paper.id, sentence_id))):
        raise HTTPException(422, "The paper has no such sentence.")
    return sentence.passage_id, sentence.id
