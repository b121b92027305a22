"""Answers that listeners flagged. Nothing is read here that a listener has not flagged."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from earmark.errors import EarmarkError
from earmark.events import Answer
from earmark.paper import Paper
from earmark.runtime import Runtime
from earmark.settings import Settings
from earmark.store import papers, questions
from earmark.store.tables import PaperRow, QuestionRow
from earmark_answer.words import as_said
from earmark_evals.suites.goldens import EarlierTurn, Golden

_EARLIER_TURNS = 2
_FEWEST_WORDS = 6
_FLAGGED = select(QuestionRow).where(
    QuestionRow.flag.is_not(None), QuestionRow.text.is_not(None), QuestionRow.outcome.is_not(None)
)


def flagged_questions(settings: Settings) -> Sequence[QuestionRow]:
    """Oldest first."""
    with _store(settings) as db:
        return db.scalars(_FLAGGED.order_by(QuestionRow.created_at)).all()


def draft(settings: Settings, question_id: str) -> Golden:
    """The question as it was asked. What the answer should have been is left to the operator."""
    with _store(settings) as db:
        question = db.scalar(_FLAGGED.filter_by(id=question_id))
        if question is None:
            raise EarmarkError("No flagged answer has that id. `earmark eval flagged` lists them.")
        paper = papers.load(db, db.get_one(PaperRow, question.paper_id))
        given = Answer.drain(event for _, event in questions.events_after(db, question.id, 0))
        earlier = questions.history(db, paper.id, _EARLIER_TURNS, before=question.created_at)
    return Golden(
        question=question.text or "",
        passage_contains=_phrase(paper, question.passage_id) if question.passage_id else None,
        lang=question.lang,
        expected_output=None,
        evidence=[],
        history=[
            EarlierTurn(
                question=turn.question.text or "",
                answer=_said(turn.answer),
                evidence=[p for s in turn.answer.sources if (p := _phrase(paper, s.id))],
            )
            for turn in earlier
        ],
        kind="flagged",
        paper_id=paper.id,
        note=f"Earmark said: {_said(given) or given.message} The listener: {question.flag or '-'}",
    )


def stored_paper(settings: Settings, paper_id: str) -> Paper:
    with _store(settings) as db:
        if db.scalar(_FLAGGED.filter_by(paper_id=paper_id).limit(1)) is None:
            raise EarmarkError(
                f"The paper {paper_id} was deleted, or its flag taken back. "
                "Remove its goldens, or give the paper with --pdf."
            )
        return papers.load(db, db.get_one(PaperRow, paper_id))


@contextmanager
def _store(settings: Settings) -> Iterator[Session]:
    database = Runtime(settings).db
    try:
        with database.read() as db:
            yield db
    except DBAPIError:
        raise EarmarkError(
            "No Earmark database was found. Set EARMARK_DATA_DIR or EARMARK_DATABASE_URL as the "
            "server has it."
        ) from None
    finally:
        database.engine.dispose()


def _said(answer: Answer) -> str:
    return " ".join(sentence.text for sentence in answer.sentences)


def _phrase(paper: Paper, passage_id: str) -> str | None:
    """As few of its first words as tell it from the other passages. None if it has no word."""
    words = next(passage.text for passage in paper.passages if passage.id == passage_id).split()
    others = [as_said(passage.text) for passage in paper.passages if passage.id != passage_id]
    openings = (" ".join(words[:count]) for count in range(_FEWEST_WORDS, len(words)))
    unique = (text for text in openings if not any(as_said(text) in other for other in others))
    phrase = next(unique, " ".join(words))
    return phrase if as_said(phrase) else None
