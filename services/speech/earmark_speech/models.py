"""The local models that speak and listen."""

from pathlib import Path

from earmark.models import Model
from earmark.settings import Settings
from earmark.voices import Voice, voices_of


def _convert_whisper(downloaded: Path, built: Path) -> None:
    from earmark_speech.conversion import convert_whisper

    convert_whisper(downloaded, built)


def _split_voice(downloaded: Path, built: Path) -> None:
    from earmark_speech.conversion import split_voice

    split_voice(downloaded, built)


WHISPER = Model(
    "whisper-base-int8",
    "openai/whisper-base",
    ("config.json", "tokenizer.json", "model.safetensors"),
    _convert_whisper,
)


def voice_model(voice: Voice) -> Model:
    locale, speaker, quality = voice.model.split("-")
    file = f"{locale.partition('_')[0]}/{locale}/{speaker}/{quality}/{voice.model}.onnx"
    name = f"piper-{voice.model}"
    return Model(name, "rhasspy/piper-voices", (file, f"{file}.json"), _split_voice)


def needed(settings: Settings) -> list[Model]:
    """What first use needs. Any other voice is downloaded when a listener chooses it."""
    # A listener whose allowance ends carries on with the local models.
    has_allowance = settings.accounts != "off" or settings.ceiling_rupees is not None
    may_listen = settings.default_speech_provider == "local" or has_allowance
    # The local voice is also what says that a vendor is down.
    return [voice_model(voices_of("local")[0]), *([WHISPER] if may_listen else [])]
