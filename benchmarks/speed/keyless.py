"""With no key: from the end of a spoken question to the first audio of its answer."""

import io
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from faster_whisper import WhisperModel

from benchmarks.speed.report import Row, compared, duration, timed
from benchmarks.speed.system import add, ask, running, script, settle
from earmark.events import Answer
from earmark.paper import Paper
from earmark.settings import Settings
from earmark.voices import voices_of
from earmark_answer.asked import Asked
from earmark_answer.index import PaperIndex
from earmark_answer.pipeline import answer
from earmark_speech.models import WHISPER
from earmark_speech.speaking import local_speaker
from tests.support.speech import recording

QUESTIONS = [
    "How many layers are in the encoder?",
    "Which optimizer did they use?",
    "How long did it take to train the big model?",
    "Why do they scale the dot products?",
    "What hardware did they train on?",
    "How is the position of a word encoded?",
    "What data did they use for English to French?",
    "What kinds of regularization were used?",
    "How many attention heads are there?",
]


def measure(papers: Path) -> Iterator[Row]:
    settings = Settings()
    whisper = WhisperModel(str(WHISPER.ensure(settings.cache_dir)), compute_type="int8")
    speaker = local_speaker(voices_of("local")[0], settings)

    def in_turn(clip: bytes, paper: PaperIndex) -> None:
        segments, _ = whisper.transcribe(io.BytesIO(clip), language="en", beam_size=1)
        asked = Asked("".join(segment.text for segment in segments))
        quoted = Answer.drain(answer(asked, paper, None, settings))
        speaker.clip(" ".join(sentence.spoken for sentence in quoted.sentences))

    pdf = (papers / "labelled" / "attention.pdf").read_bytes()
    spoken: list[float] = []
    typed: list[float] = []
    baseline = []
    with running() as stack:
        paper = PaperIndex(Paper.model_validate(script(stack.listener, add(stack.listener, pdf))))
        in_turn(recording(QUESTIONS[0], "webm"), paper)
        for question in QUESTIONS:
            clip = recording(question, "webm")
            for times, form in ((spoken, clip), (typed, question)):
                copy = add(stack.listener, pdf)
                times.append(ask(stack.listener, copy, form).first_audio)
                settle(stack)
            baseline.append(timed(in_turn, clip, paper))
    yield compared("No key: end of speech to first audio", median(spoken), median(baseline))
    yield Row("No key: typed question to first audio", duration(median(typed)))
