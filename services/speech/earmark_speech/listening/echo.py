"""Whether what a hands-free microphone heard was meant for us."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from earmark.languages import LANGUAGES
from earmark.spoken import spoken_form
from earmark_speech.languages import SPEECH

# Playback stops within a word or two of the microphone's hearing it, and half a word is misheard.
STRAY_WORDS = 2
STRAY_SHARE = 0.4

_REQUESTS = [
    *(speech.question_words for speech in SPEECH.values()),
    *(one for language in LANGUAGES.values() for one in language.requests.commands.values()),
]
_REQUEST = re.compile(rf"\b(?:{'|'.join(_REQUESTS)})\b")


def is_false_alarm(transcript: str, played: Sequence[str]) -> bool:
    """True of our own voice coming back, and of a stray word or two that ask for nothing.

    A listener may quote the paper or talk over it, so what counts is the words that they add.
    """
    heard = _words(spoken_form(transcript))
    runs = SequenceMatcher(None, heard, _words(" ".join(played)), autojunk=False)
    echoed = {
        start + offset
        for start, _, length in runs.get_matching_blocks()
        for offset in range(length)
        if length > 1
    }
    added = [word for place, word in enumerate(heard) if place not in echoed]
    if _REQUEST.search(" ".join(added)):
        return False
    return len(added) <= max(STRAY_WORDS, STRAY_SHARE * len(heard))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+(?:'\w+)?", text.lower())
