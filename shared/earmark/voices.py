"""The voices that a listener can choose from. Each provider's first is its default."""

from dataclasses import dataclass

from earmark.languages import Lang
from earmark.settings import SpeechProviderName


@dataclass(frozen=True)
class Voice:
    id: str
    label: str
    provider: SpeechProviderName
    model: str
    langs: tuple[Lang, ...] = ("en",)


VOICES = {
    voice.id: voice
    for voice in (
        Voice("ljspeech", "Linda, American", "local", "en_US-ljspeech-medium"),
        Voice("john", "John, American", "local", "en_US-john-medium"),
        Voice("shubh", "Shubh, Indian", "sarvam", "bulbul:v3", ("en", "hinglish")),
        Voice("ritu", "Ritu, Indian", "sarvam", "bulbul:v3", ("en", "hinglish")),
    )
}


def voices_of(provider: SpeechProviderName) -> list[Voice]:
    return [voice for voice in VOICES.values() if voice.provider == provider]
