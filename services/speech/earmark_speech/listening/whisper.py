"""The local ear: Whisper, without most of the silence that it is usually given."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse
from pathlib import Path
from threading import Lock

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from earmark_speech.audio import Samples
from earmark_speech.listening.recording import RATE
from earmark_speech.models import WHISPER

FULL_WINDOW = 30
# Whisper learnt on 30 s windows, and encoding one costs eight times as much as a 10 s one. Under
# 10 s, or with no silence after the words, it begins to repeat itself. See docs/speech.md.
SHORT_WINDOW = 10
TRAILING_SILENCE = 3
TERM_TOKENS = 150
PROMPT_TOKENS = 220
"""Half of what the decoder can hold; the transcript has the rest."""
TOKENS_A_SECOND = 8
"""More than anyone says: a transcript that reaches it is a loop."""

_loading = Lock()


@dataclass(frozen=True)
class Guess:
    text: str
    log_probability: float
    """The mean over its tokens."""
    no_speech: float
    looped: bool

    @property
    def is_speech(self) -> bool:
        """By the two thresholds that Whisper's authors use."""
        return not self.looped and self.log_probability > -1 and self.no_speech < 0.6


class Whisper:
    def __init__(self, folder: Path) -> None:
        self._model = ctranslate2.models.Whisper(
            str(folder),
            compute_type="int8",
            # A second thread gains little, and on a busy machine each spins waiting for the other.
            intra_threads=1,
            inter_threads=max(1, (os.cpu_count() or 1) // 2),
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._features = FeatureExtractor()

    def _is_everyday(self, word: str) -> bool:
        """Whisper's vocabulary has one token for each word that it met often."""
        return not word.isupper() and len(self._encode(word.lower())) == 1

    def transcribe(self, samples: Samples, words: Sequence[str], hint: str) -> str:
        """Empty unless it is sure enough. `words`, likeliest first, and `hint` sway it."""
        window = max(SHORT_WINDOW, int(len(samples) / RATE) + TRAILING_SILENCE)
        guess = self._guess(samples, self._prompt(words, hint), min(window, FULL_WINDOW))
        if guess.looped:
            guess = self._guess(samples, self._prompt([], ""), FULL_WINDOW)
        return guess.text if guess.is_speech else ""

    def _guess(self, samples: Samples, prompt: list[int], window: int) -> Guess:
        padded = np.pad(samples, (0, window * RATE - len(samples)))
        features = np.ascontiguousarray(self._features(padded, padding=0)[np.newaxis])
        most = min(PROMPT_TOKENS, 8 + round(TOKENS_A_SECOND * len(samples) / RATE))
        (result,) = self._model.generate(
            ctranslate2.StorageView.from_array(features),
            [prompt],
            beam_size=1,
            # CTranslate2 counts the prompt, and then writes at most half.
            max_length=max(2 * most, len(prompt) + most),
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = result.sequences_ids[0]
        text = self._tokenizer.decode(tokens).strip()
        return Guess(text, result.scores[0], result.no_speech_prob, looped=len(tokens) >= most)

    def _prompt(self, words: Sequence[str], hint: str) -> list[int]:
        listed: list[int] = []
        for term in filterfalse(self._is_everyday, words):
            if len(listed) > TERM_TOKENS:
                break
            # The end of a prompt counts for most.
            listed = self._encode(f"{term}," if listed else f"{term}.") + listed
        earlier = (listed + (self._encode(hint) if hint else []))[-PROMPT_TOKENS:]
        start = self._special("startoftranscript", "en", "transcribe", "notimestamps")
        return [*self._special("startofprev"), *earlier, *start] if earlier else start

    def _encode(self, text: str) -> list[int]:
        # With no bars, a paper's text cannot spell one of Whisper's control tokens.
        return self._tokens(f" {text}".replace("|", ""))

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _special(self, *names: str) -> list[int]:
        return self._tokens("".join(f"<|{name}|>" for name in names))


def load(cache_dir: Path) -> Whisper:
    folder = WHISPER.ensure(cache_dir)
    with _loading:
        return _open(folder)


_open = cache(Whisper)
