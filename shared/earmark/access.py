"""The providers and voices that one listener may use."""

from sqlalchemy.orm import Session

from earmark.settings import Settings
from earmark.vendors import Vendor, default_speech_vendor, default_text_vendor
from earmark.voices import Voice, voices_of


def text_vendor(db: Session, settings: Settings, owner_id: str) -> Vendor | None:
    """None means local: answers quote the paper."""
    return default_text_vendor(settings)


def speech_vendor(db: Session, settings: Settings, owner_id: str) -> Vendor | None:
    """None means local: Piper and Whisper."""
    return default_speech_vendor(settings)


def voices(db: Session, settings: Settings, owner_id: str) -> list[Voice]:
    """The default comes first."""
    hosted = voices_of("sarvam") if speech_vendor(db, settings, owner_id) else []
    return hosted + voices_of("local")


def choose_voice(db: Session, settings: Settings, owner_id: str, wanted: str | None) -> Voice:
    offered = voices(db, settings, owner_id)
    return next((voice for voice in offered if voice.id == wanted), offered[0])
