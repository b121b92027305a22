import json
import math
import time

import numpy as np
import pytest
from sqlalchemy import select

from benchmarks.listening import word_errors
from earmark import jobs
from earmark.events import AnswerSentence, Command, Done, Question, Transcript
from earmark.languages import LANGUAGES
from earmark.messages import AnswerQuestion, Transcribe
from earmark.store import blobs, questions
from earmark.store.tables import QuestionRow, UsageRow, new_id
from earmark_speech import audio
from earmark_speech.languages import SPEECH
from earmark_speech.listening.echo import is_false_alarm
from earmark_speech.listening.pipeline import hear, local_ear
from earmark_speech.listening.terms import count_words, likely_words
from earmark_speech.speaking import RATE
from earmark_speech.tasks import HANDLERS
from tests.support.speech import RECORDERS, recording, say
from tests.support.vendors import Reply
from tests.support.vendors.sound import seconds
from tests.support.work import work_off

QUESTION = "How many layers are in the model?"
PLAYED = "The encoder is composed of a stack of six identical layers."
FALSE_ALARM = [Command(name="continue"), Done(outcome="command", message="")]
TIME = np.arange(3 * RATE) / RATE
HISS = np.random.default_rng(0).normal(0, 0.1, len(TIME))
NOT_SPEECH = {
    "silence": 0 * TIME,
    "an instant": 0 * TIME[:10],
    "hiss": HISS,
    "hum": sum(0.2 * np.sin(2 * np.pi * 50 * n * TIME) / n for n in range(1, 9)),
    "knocks": 5 * HISS * np.exp(-30 * (TIME % 0.6)),
}


def open_question(runtime, paper, **fields):
    fields = {"lang": "en", "passage_id": "p3", "sentence_id": "p3s1"} | fields
    question = QuestionRow(
        id=new_id(), owner_id=paper.owner_id, paper_id=paper.id, deadline=time.time() + 60, **fields
    )
    with runtime.db.write() as tx:
        tx.add(question)
        tx.flush()
        questions.record(tx, question, Question(id=question.id))
    return question


def events_of(runtime, question):
    with runtime.db.read() as db:
        return [event for _, event in questions.events_after(db, question.id, 1)]


def ask(runtime, paper, data, **fields):
    """The events that follow `question`. The recording must be gone, whatever they are."""
    question = open_question(runtime, paper, **fields)
    name = blobs.recording(paper.id, question.id)
    runtime.blobs.put(name, data)
    with runtime.db.write() as tx:
        jobs.enqueue(tx, Transcribe(paper_id=paper.id, question_id=question.id))
    work_off(runtime, HANDLERS)
    assert runtime.blobs.size(name) is None
    events = events_of(runtime, question)
    with runtime.db.read() as db:
        passed_on = jobs.is_pending(db, AnswerQuestion(paper_id=paper.id, question_id=question.id))
        text = db.get(QuestionRow, question.id).text
    assert passed_on == (events == [Transcript(text=text or "")])
    return events


def assert_heard(events, said):
    (transcript,) = events
    assert word_errors(said, transcript.text)[0] == 0, transcript.text


@pytest.mark.parametrize("kind", RECORDERS)
def test_what_each_browser_records_is_heard(runtime, paper, kind):
    assert_heard(ask(runtime, paper, recording(QUESTION, kind)), QUESTION)


def test_a_faint_question_amid_long_silence_is_heard(runtime, paper):
    faint = np.pad(say(QUESTION) / 50, 12 * RATE)
    assert_heard(ask(runtime, paper, recording(faint)), QUESTION)


def test_a_recording_that_breaks_off_is_heard_as_far_as_it_goes(runtime, paper):
    whole = recording(np.concatenate([say(QUESTION), HISS / 100]), "webm")
    assert_heard(ask(runtime, paper, whole[:-1000]), QUESTION)


def test_the_papers_terms_are_spelt_its_way(runtime, paper):
    (transcript,) = ask(runtime, paper, recording("How large is the Kovost corpus?"))
    assert "CoVoST" in transcript.text


def test_an_acronym_is_told_from_a_word_that_sounds_like_it(settings):
    def heard(said, *words):
        return hear(recording(said), local_ear(words, "en", settings))

    assert heard("Why is it blue?", "BLEU") == "Why is it BLEU?"
    assert heard("Why is it blue?", "blue", "BLEU") == "Why is it blue?"
    assert heard("Please pause the reading.", "PAWS") == "Please pause the reading."


def test_whisper_listens_once_the_operators_money_is_spent(hosted, sarvam, paper):
    assert_heard(ask(hosted(ceiling_rupees=0), paper, recording(QUESTION)), QUESTION)
    assert sarvam.transcription.requests == []


def test_real_voices_are_heard(shared, settings):
    folder, ear = shared / "data" / "speech", local_ear([], "en", settings)
    clips = map(json.loads, (folder / "transcripts.jsonl").read_text().splitlines())
    counts = [
        word_errors(c["transcript"], hear((folder / c["file"]).read_bytes(), ear)) for c in clips
    ]
    errors, words = np.sum(counts, axis=0)
    assert errors / words <= 0.15


@pytest.mark.parametrize("sound", NOT_SPEECH)
def test_noise_is_never_a_question_and_is_never_paid_for(runtime, hosted, sarvam, paper, sound):
    sarvam.transcription.default = "An invented question?"
    data = recording(NOT_SPEECH[sound])
    not_heard = [Done(outcome="error", message="I didn't catch that.", reason="not_heard")]
    assert ask(runtime, paper, data) == ask(hosted(), paper, data) == not_heard
    assert ask(runtime, paper, data, hands_free=True) == FALSE_ALARM
    assert sarvam.transcription.requests == []


@pytest.mark.parametrize(
    "data", [b"not audio", b"RIFF\0\0\0\0WAVE", b"%PDF-1.7\n" * 99, b"ffconcat version 1.0\nfile a"]
)
def test_what_is_not_audio_is_named(runtime, paper, data):
    (done,) = ask(runtime, paper, data)
    assert (done.outcome, done.reason) == ("error", "bad_recording")


def test_thirty_seconds_is_the_limit(hosted, sarvam, paper):
    sarvam.transcription.default = "word " * 200
    (transcript,) = ask(hosted(), paper, recording(np.resize(say(QUESTION), int(30.4 * RATE))))
    assert transcript.text == " ".join(["word"] * 100)
    (done,) = ask(hosted(), paper, recording(audio.silence(33, RATE), "flac"))
    assert done.reason == "long_recording"


@pytest.mark.parametrize(("lang", "mode"), [("en", "transcribe"), ("hinglish", "translit")])
def test_sarvam_listens(hosted, sarvam, paper, lang, mode):
    sarvam.transcription.queue(Reply(status=503), " Kitni layers hain? ")
    events = ask(hosted(), paper, recording(QUESTION, "webm"), lang=lang)
    assert events == [Transcript(text="Kitni layers hain?")]
    form = sarvam.transcription.requests[-1].body
    assert (form["model"], form["mode"]) == ("saaras:v3", mode)
    with hosted().db.read() as db:
        billed = db.scalar(select(UsageRow.amount).filter_by(meter="transcribed"))
    assert billed == math.ceil(seconds(form["file"]))


def test_sarvams_failure_is_named(hosted, sarvam, paper):
    sarvam.transcription.queue(Reply(status=402))
    (done,) = ask(hosted(), paper, recording(QUESTION))
    assert (done.outcome, done.message) == ("error", LANGUAGES["en"].lines.vendor["no_credit"])


def test_a_cancelled_questions_recording_is_deleted_unheard(hosted, sarvam, paper):
    assert ask(hosted(), paper, recording(QUESTION), outcome="stopped") == []
    assert sarvam.transcription.requests == []


def test_our_own_voice_is_a_false_alarm_and_no_part_of_history(runtime, paper):
    assert ask(runtime, paper, recording(PLAYED), hands_free=True) == FALSE_ALARM
    with runtime.db.read() as db:
        assert questions.history(db, paper.id, 10) == []


def test_an_answer_runs_on_through_its_echo_and_stops_for_a_question(runtime, paper):
    answering, said = open_question(runtime, paper, text="Why?"), "It was trained for three days."
    with runtime.db.write() as tx:
        questions.record(tx, answering, AnswerSentence(text=said, spoken=said, cites=["p3"]))
    assert ask(runtime, paper, recording(said), hands_free=True) == FALSE_ALARM
    assert len(events_of(runtime, answering)) == 1
    assert_heard(ask(runtime, paper, recording(QUESTION), hands_free=True), QUESTION)
    assert events_of(runtime, answering)[-1].reason == "cancelled"


def reply_with(runtime, paper, events, age):
    question = open_question(runtime, paper, text="Said.", created_at=time.time() - age)
    with runtime.db.write() as tx:
        for event in events:
            questions.record(tx, question, event)


@pytest.mark.parametrize(("age", "is_echo"), [(-60, True), (60, False)])
def test_a_commands_line_is_an_echo_only_while_it_is_fresh(hosted, sarvam, paper, age, is_echo):
    reply_with(hosted(), paper, [Done(outcome="command", message="Next section.")], age)
    sarvam.transcription.queue("Next section.")
    events = ask(hosted(), paper, recording(QUESTION), hands_free=True)
    assert events == (FALSE_ALARM if is_echo else [Transcript(text="Next section.")])


def test_an_answer_that_is_repeated_is_still_an_echo(hosted, sarvam, paper):
    said = "It was trained for three days."
    answer = [AnswerSentence(text=said, spoken=said, cites=["p3"])]
    reply_with(hosted(), paper, [*answer, Done(outcome="answered", message="")], age=90)
    reply_with(hosted(), paper, [Done(outcome="command", message="Once more.")], age=1)
    sarvam.transcription.queue(said)
    assert ask(hosted(), paper, recording(QUESTION), hands_free=True) == FALSE_ALARM


@pytest.mark.parametrize(
    ("heard", "false_alarm"),
    [
        ("composed of a stack of 6 identical", True),
        ("Coder is composed of a stack of sex", True),
        ("which is why we stop", True),
        ("Thank you.", True),
        ("", True),
        ("Why a stack of six identical layers?", False),
        ("of a stack of six. Hold on.", False),
        ("Six identical layers seems like a lot to me.", False),
        ("Is that true?", False),
        ("Stop.", False),
        ("Okay, faster.", False),
        ("Go to encoder.", False),
        ("Pause of a stack of six", True),
        ("Posed of a stack of six identical lairs, uh", True),
        ("Ruko.", False),
    ],
)
def test_false_alarms(heard, false_alarm):
    assert is_false_alarm(heard, [PLAYED, "That is all, which is why we stop."]) == false_alarm


def test_terms_just_heard_come_first_in_their_usual_spelling():
    paper = count_words("BERT BERT Bert ELMo ELMo once d_{model} d_{model} GPT-2 GPT-2 GPT-2 GPT-2")
    assert likely_words(paper, "ELMo") == ["ELMo", "GPT-2", "BERT"]


def test_every_language_can_be_spoken_and_heard():
    assert SPEECH.keys() == LANGUAGES.keys()
