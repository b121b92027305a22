"""How well and how fast the local ear hears: python -m benchmarks.listening DATA_FOLDER

The folder holds `speech/` (people reading) and `paper-qa.jsonl`, whose questions Piper asks, in two
voices and over noise. The baseline is the same Whisper model through faster-whisper, greedy.
"""

import json
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path

import numpy as np
from num2words import num2words

from earmark.sentences import split_sentences
from earmark.settings import Settings
from earmark.spoken import spoken_form
from earmark.voices import VOICES
from earmark_speech import audio
from earmark_speech.listening.echo import is_false_alarm
from earmark_speech.listening.pipeline import hear, local_ear
from earmark_speech.listening.terms import count_words, likely_words
from earmark_speech.models import WHISPER
from earmark_speech.speaking import RATE, local_speaker

QUESTIONS = 60
NOISE = 0.01
"""20 dB under the speech."""


@dataclass(frozen=True)
class Case:
    said: str
    recording: bytes
    words: list[str]
    played: list[str]


def word_errors(said: str, heard: str) -> tuple[int, int]:
    """The edit distance in words, and how many were said."""
    right, guessed = _words(said), _words(heard)
    row = list(range(len(guessed) + 1))
    for count, word in enumerate(right, 1):
        above, row = row, [count]
        for place, guess in enumerate(guessed):
            row.append(min(above[place] + (word != guess), above[place + 1] + 1, row[-1] + 1))
    return row[-1], len(right)


def _words(text: str) -> list[str]:
    """Case, punctuation, digits and "Mr." are spelling, and not hearing."""
    text = re.sub(r"\bmr\b", "mister", text.lower())
    text = re.sub(r"\d+", lambda n: f" {num2words(int(n[0]), to='year')} ", text)
    return re.findall(r"[a-z']+", text)


def readings(folder: Path) -> Iterator[Case]:
    for line in (folder / "transcripts.jsonl").read_text().splitlines():
        clip = json.loads(line)
        yield Case(clip["transcript"], (folder / clip["file"]).read_bytes(), [], [])


def questions(file: Path, settings: Settings) -> Iterator[Case]:
    """From each of the last papers, the question with the most capitals, which mark its terms."""
    speakers = [local_speaker(VOICES[name], settings) for name in ("ljspeech", "john")]
    for number, line in enumerate(file.read_text().splitlines()[-QUESTIONS:]):
        paper = json.loads(line)
        asked = max((q["question"] for q in paper["questions"]), key=_capitals)
        text = " ".join(text for section in paper["sections"] for text in section["paragraphs"])
        text = re.sub(r"[A-Z]+(REF|FORM)\d+", "", text)
        played = [spoken_form(one) for one in split_sentences(text) if 60 < len(one) < 160][2:5]
        samples = audio.decode(speakers[number % 2].clip(asked), RATE)
        yield Case(asked, _over_noise(samples), likely_words(count_words(text), ""), played)


def echoes(asked: list[Case], settings: Settings) -> Iterator[Case]:
    """From 0.4 to 2 s of the sentence being read, cut anywhere."""
    speaker, chance = local_speaker(VOICES["ljspeech"], settings), np.random.default_rng(0)
    for case in asked:
        samples = audio.decode(speaker.clip(case.played[1]), RATE)
        length = int(chance.uniform(0.4, 2) * RATE)
        start = chance.integers(len(samples) - length)
        yield replace(case, recording=_over_noise(samples[start : start + length]))


def _over_noise(samples: audio.Samples) -> bytes:
    padded = np.pad(samples, RATE // 4)
    padded += np.random.default_rng(0).normal(0, NOISE, len(padded))
    return audio.encode(padded, RATE, audio.WAV)


def _capitals(text: str) -> int:
    return sum(map(str.isupper, text))


def report(name: str, cases: list[Case], transcribe: Callable[[Case], str]) -> None:
    transcribe(cases[0])
    counts, walls, cpus = [], [], []
    for case in cases:
        wall, cpu = time.perf_counter(), time.process_time()
        heard = transcribe(case)
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
        counts.append(word_errors(case.said, heard))
    errors, words = np.sum(counts, axis=0)
    print(
        f"  {name:<18}{errors:>4} errors in {words} words ({errors / words:.1%}); median "
        f"{statistics.median(walls) * 1000:.0f} ms, {statistics.median(cpus) * 1000:.0f} ms of CPU"
    )


def main(data: Path) -> None:
    from faster_whisper import WhisperModel

    settings = Settings()
    stock = WhisperModel(str(WHISPER.ensure(settings.cache_dir)), "cpu", cpu_threads=2)

    def baseline(case: Case) -> str:
        segments, _ = stock.transcribe(BytesIO(case.recording), "en", beam_size=1, temperature=0)
        return "".join(segment.text for segment in segments)

    def dismissed(case: Case) -> bool:
        ear = local_ear(case.words, "en", settings, playing=case.played[1])
        return is_false_alarm(hear(case.recording, ear), case.played)

    asked = list(questions(data / "paper-qa.jsonl", settings))
    sets = {"People reading": list(readings(data / "speech")), "Questions about papers": asked}
    for name, cases in sets.items():
        print(name)
        report("Earmark", cases, lambda c: hear(c.recording, local_ear(c.words, "en", settings)))
        report("faster-whisper", cases, baseline)
    print(f"Hands-free, taken for false alarms, of {len(asked)} each")
    print(f"  Echoes    {sum(map(dismissed, echoes(asked, settings)))}")
    print(f"  Questions {sum(map(dismissed, asked))}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
