"""The voices that a listener can choose from. Each provider's first is its default."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator

from earmark.languages import Lang
from earmark.settings import SpeechProviderName

RUPEES_A_CHARACTER: dict[SpeechProviderName, float] = {"local": 0, "sarvam": 3 / 1000}


@dataclass(frozen=True)
class Voice:
    id: str
    label: str
    provider: SpeechProviderName
    model: str
    langs: tuple[Lang, ...] = ("en",)

    def rupees(self, characters: int) -> float:
        """At the vendor's list price."""
        return characters * RUPEES_A_CHARACTER[self.provider]


VOICES = {
    voice.id: voice
    for voice in (
        Voice("ljspeech", "Linda, American", "local", "en_US-ljspeech-medium"),
        Voice("john", "John, American", "local", "en_US-john-medium"),
        Voice("cori", "Cori, British (slower to make)", "local", "en_GB-cori-high"),
        Voice("shubh", "Shubh, Indian", "sarvam", "bulbul:v3", ("en", "hinglish")),
        Voice("priya", "Priya, Indian", "sarvam", "bulbul:v3", ("en", "hinglish")),
        Voice("aditya", "Aditya, Indian", "sarvam", "bulbul:v3", ("en", "hinglish")),
        Voice("ritu", "Ritu, Indian", "sarvam", "bulbul:v3", ("en", "hinglish")),
    )
}


def _known(voice_id: str) -> str:
    if voice_id not in VOICES:
        raise ValueError(f"choose from {', '.join(VOICES)}")
    return voice_id


VoiceId = Annotated[str, AfterValidator(_known)]
"""For requests, where a misspelt free voice must not become the paid default."""


def voices_of(provider: SpeechProviderName) -> list[Voice]:
    return [voice for voice in VOICES.values() if voice.provider == provider]
