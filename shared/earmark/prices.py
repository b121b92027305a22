"""What the operator's keys cost, in rupees, at the vendors' list prices."""

from dataclasses import dataclass

from earmark.providers.base import Usage
from earmark.settings import Settings, TextProviderName
from earmark.voices import RUPEES_A_CHARACTER

_RUPEES_A_DOLLAR = 90
_TRANSCRIPTION_RUPEES_A_MINUTE = 0.49
_CACHED_SHARE = 0.1
"""Of the input price. It is Anthropic's rate, and Sarvam's is lower."""
_CLEANING = Usage(input_tokens=500, output_tokens=400)
"""For a thousand characters, allowing for the instructions and for figures written as words."""


@dataclass(frozen=True)
class _Price:
    """Of a million tokens."""

    sent: float
    written: float


_SONNET = _Price(2 * _RUPEES_A_DOLLAR, 10 * _RUPEES_A_DOLLAR)
_LISTED: dict[TextProviderName, _Price] = {
    "local": _Price(0, 0),
    "sarvam": _Price(10, 25),
    "claude": _SONNET,
    # It could be any model, and a ceiling that binds too soon is the lesser harm.
    "openai": _SONNET,
}


def text(settings: Settings, tokens: Usage) -> float:
    price = _text_price(settings)
    sent = tokens.input_tokens - tokens.cached_tokens * (1 - _CACHED_SHARE)
    return (sent * price.sent + tokens.output_tokens * price.written) / 1_000_000


def cleaning(settings: Settings, characters: int) -> float:
    return text(settings, _CLEANING) * characters / 1000


def speech(characters: int) -> float:
    return characters * RUPEES_A_CHARACTER["sarvam"]


def transcription(seconds: float) -> float:
    return seconds / 60 * _TRANSCRIPTION_RUPEES_A_MINUTE


def text_is_free(settings: Settings) -> bool:
    return _text_price(settings) == _LISTED["local"]


def _text_price(settings: Settings) -> _Price:
    name = settings.default_text_provider
    # A server that asks for no key, such as Ollama, sends no bill.
    listed = _LISTED["local" if name == "openai" and not settings.openai_api_key else name]
    return _Price(
        listed.sent if settings.text_rupees_in is None else settings.text_rupees_in,
        listed.written if settings.text_rupees_out is None else settings.text_rupees_out,
    )
