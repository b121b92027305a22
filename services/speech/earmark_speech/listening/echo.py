"""Whether what a hands-free microphone heard was meant for us."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from earmark.languages import COMMANDS, FILLER
from earmark.spoken import spoken_form
from earmark_speech.languages import SPEECH

# Playback stops within a word or two of the microphone's hearing it, and half a word is misheard.
STRAY_WORDS = 2
STRAY_SHARE = 0.4
RUN_LETTERS = 6
"""A shorter run is in both texts by chance."""

_ANY_COMMAND = "|".join(pattern for _, pattern in COMMANDS)
_COMMAND = re.compile(rf"(?:{_ANY_COMMAND})(?: (?:{FILLER}))*")
_QUESTION = re.compile(rf"\b(?:{'|'.join(one.question_words for one in SPEECH.values())})\b")


def is_false_alarm(transcript: str, played: Sequence[str]) -> bool:
    """True of our own voice coming back, and of a stray word or two that ask for nothing.

    A listener may quote the paper or talk over it, so what counts is the words that they add.
    """
    heard = _words(spoken_form(transcript))
    added = list(_not_echoed(heard, "".join(_words(" ".join(played)))))
    asks = _QUESTION.search(" ".join(heard[place] for place in added))
    if asks or any(_COMMAND.fullmatch(" ".join(heard[place:])) for place in added):
        return False
    return len(added) <= max(STRAY_WORDS, STRAY_SHARE * len(heard))


def _not_echoed(heard: list[str], played: str) -> Iterator[int]:
    """Places in `heard`. Letters are compared, so "derived from" accounts for "arrived from"."""
    runs = SequenceMatcher(None, "".join(heard), played, autojunk=False).get_matching_blocks()
    echoed = {run.a + n for run in runs if run.size >= RUN_LETTERS for n in range(run.size)}
    end = 0
    for place, word in enumerate(heard):
        start, end = end, end + len(word)
        if 2 * len(echoed.intersection(range(start, end))) <= len(word):
            yield place


def _words(text: str) -> list[str]:
    return re.findall(r"\w+(?:'\w+)?", text.lower())
