"""A spoken question: transcribed, its recording deleted, and passed on to be answered."""

from collections import Counter
from functools import lru_cache

from sqlalchemy import select, update

from earmark import access, jobs, telemetry, usage
from earmark.events import Command, Done, Event, Transcript, failure
from earmark.languages import LANGUAGES
from earmark.messages import AnswerQuestion, Transcribe
from earmark.runtime import Runtime
from earmark.store import blobs, questions
from earmark.store.database import Database
from earmark.store.tables import PaperRow, PassageRow, QuestionRow, SentenceRow
from earmark.vendors import Vendor, VendorError
from earmark_speech.audio import Samples
from earmark_speech.listening.echo import is_false_alarm
from earmark_speech.listening.pipeline import Ear, hear, hosted_ear, local_ear
from earmark_speech.listening.played import just_played
from earmark_speech.listening.recording import RATE, RecordingError
from earmark_speech.listening.terms import count_words, likely_words

FALSE_ALARM: list[Event] = [Command(name="continue"), Done(outcome="command", message="")]


def transcribe(runtime: Runtime, message: Transcribe) -> None:
    name = blobs.recording(message.paper_id, message.question_id)
    try:
        with runtime.db.read() as db:
            question = db.get(QuestionRow, message.question_id)
        if question is None or question.outcome or question.text:
            return
        result = _listen(runtime, question, runtime.blobs.get(name))
    except Exception:
        give_up(runtime, message)
        raise
    finally:
        runtime.blobs.delete(name)
    if isinstance(result, str):
        _pass_on(runtime, question, result)
        return
    with runtime.db.write() as tx:
        for event in result:
            questions.record(tx, question, event)


def give_up(runtime: Runtime, message: Transcribe) -> None:
    runtime.blobs.delete(blobs.recording(message.paper_id, message.question_id))
    with runtime.db.write() as tx:
        questions.abandon(tx, message.question_id, "broke")


def _listen(runtime: Runtime, question: QuestionRow, recording: bytes) -> str | list[Event]:
    """The listener's words, or the events that end the question."""
    lines = LANGUAGES[question.lang].lines
    with runtime.db.read() as db:
        played = just_played(db, question)
    ear = _ear(runtime, question, played)
    with telemetry.span("speech.transcribe"):
        try:
            said = hear(recording, ear)
        except RecordingError as error:
            return failure(error.reason, getattr(lines, error.reason), [])
        except VendorError as error:
            telemetry.report(error)
            return failure(error.cause, lines.vendor[error.cause], [])
    if question.hands_free and is_false_alarm(said, played):
        return FALSE_ALARM
    return said or failure("not_heard", lines.not_heard, [])


def _pass_on(runtime: Runtime, question: QuestionRow, said: str) -> None:
    earlier = select(QuestionRow.id).filter_by(paper_id=question.paper_id, outcome=None)
    with runtime.db.write() as tx:
        if not questions.record(tx, question, Transcript(text=said)):
            return
        tx.execute(update(QuestionRow).filter_by(id=question.id).values(text=said))
        # A hands-free question leaves an answer running until it proves to be a question.
        for id_ in tx.scalars(earlier.where(QuestionRow.created_at < question.created_at)).all():
            questions.abandon(tx, id_, "cancelled")
        jobs.enqueue(tx, AnswerQuestion(paper_id=question.paper_id, question_id=question.id))


def _ear(runtime: Runtime, question: QuestionRow, played: list[str]) -> Ear:
    with runtime.db.read() as db:
        vendor = access.listening_vendor(db, runtime.settings, question.owner_id)
        passage = db.get(PassageRow, (question.paper_id, question.passage_id or ""))
        place = db.get(SentenceRow, (question.paper_id, question.sentence_id or ""))
        passages = db.scalar(select(PaperRow.passage_count).filter_by(id=question.paper_id))
    if vendor:
        return _billed_ear(runtime, question, vendor)
    nearby = " ".join([passage.text] if passage else played)
    words = likely_words(_words_of(runtime.db, question.paper_id, passages), nearby)
    playing = place.spoken if place and question.hands_free else ""
    return local_ear(words, question.lang, runtime.settings, playing)


def _billed_ear(runtime: Runtime, question: QuestionRow, vendor: Vendor) -> Ear:
    ear = hosted_ear(vendor, question.lang, runtime.settings, runtime.bus.redis)

    def listen(speech: Samples) -> str:
        said = ear(speech)
        with runtime.db.write() as tx:
            usage.bill_transcription(tx, question.owner_id, vendor, len(speech) / RATE)
        return said

    return listen


@lru_cache(32)
def _words_of(database: Database, paper_id: str, _passages: int | None) -> Counter[str]:
    """Counted again when a scan has gained passages."""
    query = select(PassageRow.text).filter_by(paper_id=paper_id)
    with database.read() as db:
        return count_words(" ".join(db.scalars(query.where(PassageRow.kind != "reference"))))
