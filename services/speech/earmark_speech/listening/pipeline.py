"""What a recording says, by either ear."""

import re
import textwrap
from collections.abc import Callable, Sequence
from itertools import chain

from redis import Redis

from earmark.events import MAX_QUESTION_CHARACTERS
from earmark.languages import LANGUAGES, Lang
from earmark.providers.calls import Calls
from earmark.providers.limiter import ANSWER
from earmark.settings import Settings
from earmark.vendors import Vendor
from earmark.voices import voices_of
from earmark_speech import sarvam
from earmark_speech.audio import Samples
from earmark_speech.languages import SPEECH
from earmark_speech.listening.recording import RATE, open_recording, speech_in
from earmark_speech.listening.terms import restore_acronyms

Ear = Callable[[Samples], str]

# "Pause" stays a command in a paper about PAWS.
_LISTENERS_WORDS = {
    word
    for language in LANGUAGES.values()
    for word in chain(
        language.function_words,
        language.requests.asking_words,
        re.findall("[a-z]+", " ".join(language.requests.commands.values())),
    )
}


def hear(recording: bytes, ear: Ear) -> str:
    """Empty if no words were said. Raises `RecordingError` or `VendorError`."""
    speech = speech_in(open_recording(recording))
    said = ear(speech) if len(speech) else ""
    if not any(map(str.isalnum, said)):
        return ""
    return textwrap.shorten(said, MAX_QUESTION_CHARACTERS, placeholder="", break_on_hyphens=False)


def local_ear(
    likely_words: Sequence[str], lang: Lang, settings: Settings, playing: str = ""
) -> Ear:
    """Loads Whisper the first time. Told what was `playing`, it mishears an echo less."""
    from earmark_speech import piper
    from earmark_speech.listening import whisper

    model = whisper.load(settings.cache_dir)
    hint = f"{playing} {SPEECH[lang].hint}".strip()
    voice = piper.load(voices_of("local")[0], settings.cache_dir)

    def pronounce(word: str) -> str:
        return "".join(chain.from_iterable(voice.pronounce(word)))

    def listen(speech: Samples) -> str:
        said = model.transcribe(speech, likely_words, hint)
        return restore_acronyms(said, likely_words, _LISTENERS_WORDS, pronounce)

    return listen


def hosted_ear(vendor: Vendor, lang: Lang, settings: Settings, redis: Redis) -> Ear:
    calls = Calls(vendor, "transcription", settings, redis, ANSWER)
    return lambda speech: sarvam.transcribe(vendor, calls, speech, RATE, lang)
