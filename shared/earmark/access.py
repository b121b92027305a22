"""The providers and voices that one listener may use, and whose key pays."""

from dataclasses import dataclass, replace

from pydantic import SecretStr
from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from earmark import keys, prices, quotas, usage
from earmark.quotas import OverQuotaError
from earmark.settings import KeyVendorName, Settings, SpeechProviderName, TextProviderName
from earmark.store.tables import KeyRow, UserRow
from earmark.vendors import Vendor, operator_vendor
from earmark.voices import VOICES, Voice, voices_of

LOCAL_VOICE = voices_of("local")[0]

_LONG_SENTENCE = 400
"""An allowance ends when it could not pay for this many characters. Were it spent to the last one,
the voice would change back and forth between long sentences and short ones."""
_UNREADABLE = SecretStr("\ufffd")
"""Stands for a key that was sealed under a lost secret. It fails as a bad key, with no call."""
_PROVIDERS = (
    select(UserRow.text_provider, UserRow.speech_provider, KeyRow.vendor, KeyRow.sealed)
    .outerjoin(KeyRow)
    .where(UserRow.id == bindparam("owner_id"))
)


@dataclass(frozen=True)
class Providers:
    """One listener's. Where they have a key for a vendor, the operator's is never used for it."""

    settings: Settings
    owner_id: str
    sealed_keys: dict[KeyVendorName, bytes]
    chosen_text: TextProviderName | None
    chosen_speech: SpeechProviderName | None

    @property
    def text_options(self) -> list[TextProviderName]:
        """The default comes first."""
        # A Sarvam key may be meant only for speech. An Anthropic key can only be for answers.
        own = [name for name in ("claude", "sarvam") if name in self.sealed_keys]
        return list(dict.fromkeys([*own, self.settings.default_text_provider, "local"]))

    @property
    def speech_options(self) -> list[SpeechProviderName]:
        hosted = "sarvam" in (*self.sealed_keys, self.settings.default_speech_provider)
        return ["sarvam", "local"] if hosted else ["local"]

    @property
    def text(self) -> TextProviderName:
        chosen, options = self.chosen_text, self.text_options
        return chosen if chosen and chosen in options else options[0]

    @property
    def speech(self) -> SpeechProviderName:
        chosen, options = self.chosen_speech, self.speech_options
        return chosen if chosen and chosen in options else options[0]

    @property
    def voices(self) -> list[Voice]:
        """The default comes first."""
        return (voices_of("sarvam") if self.speech == "sarvam" else []) + voices_of("local")

    def operator_pays(self, name: TextProviderName) -> bool:
        return name != "local" and name not in self.sealed_keys

    def vendor(self, name: TextProviderName) -> Vendor | None:
        if name == "local":
            return None
        vendor = operator_vendor(self.settings, name)
        if name == "openai" or name not in self.sealed_keys:
            return vendor
        key = keys.unseal(self.settings, self.owner_id, name, self.sealed_keys[name])
        return replace(vendor, api_key=key or _UNREADABLE, own_key=True)


def providers(db: Session, settings: Settings, owner_id: str) -> Providers:
    rows = db.connection().execute(_PROVIDERS, {"owner_id": owner_id}).all()
    text, speech = rows[0][:2] if rows else ("local", "local")
    sealed = {row.vendor: row.sealed for row in rows if row.vendor}
    return Providers(settings, owner_id, sealed, text, speech)


def text_vendor(db: Session, settings: Settings, owner_id: str) -> Vendor | None:
    """None means local. For work that `usage.charge` is asked about first."""
    mine = providers(db, settings, owner_id)
    return mine.vendor(mine.text)


def speech_vendor(db: Session, settings: Settings, owner_id: str) -> Vendor | None:
    """None means local. For work that `usage.charge` is asked about first."""
    mine = providers(db, settings, owner_id)
    return mine.vendor(mine.speech)


def answering_vendor(db: Session, settings: Settings, owner_id: str) -> Vendor | None:
    """None, also once the operator's money is spent: answers then quote the paper."""
    mine = providers(db, settings, owner_id)
    return None if why_answers_quote(db, mine) else mine.vendor(mine.text)


def listening_vendor(db: Session, settings: Settings, owner_id: str) -> Vendor | None:
    """None, also once the operator's money is spent: Whisper then listens."""
    mine = providers(db, settings, owner_id)
    spent = mine.operator_pays(mine.speech) and _why_no_money(db, mine)
    return None if spent else mine.vendor(mine.speech)


def choose_voice(db: Session, settings: Settings, owner_id: str, wanted: str | None) -> Voice:
    voice = VOICES.get(wanted or "")
    if voice and voice.provider == "local":
        return voice
    offered = providers(db, settings, owner_id).voices
    return voice if voice and voice in offered else offered[0]


def can_speak(db: Session, settings: Settings, owner_id: str, characters: int) -> bool:
    """Whether new audio can be made in a hosted voice. What is made can always be played."""
    mine = providers(db, settings, owner_id)
    return mine.speech != "local" and not why_voice_is_local(db, mine, characters)


def why_voice_is_local(db: Session, mine: Providers, characters: int = 0) -> str | None:
    """The allowance that has ended, if one keeps the listener from their hosted voice."""
    if not mine.operator_pays(mine.speech):
        return None
    characters = max(characters, _LONG_SENTENCE)
    try:
        quotas.require(db, mine.settings, mine.owner_id, "spoken", characters)
    except OverQuotaError as error:
        return str(error)
    return _why_no_money(db, mine, characters)


def why_answers_quote(db: Session, mine: Providers) -> str | None:
    """The allowance that has ended, if one keeps the listener from their text provider."""
    paid = mine.operator_pays(mine.text) and not prices.text_is_free(mine.settings)
    return _why_no_money(db, mine) if paid else None


def _why_no_money(db: Session, mine: Providers, characters: int = _LONG_SENTENCE) -> str | None:
    try:
        usage.require_money(db, mine.settings, mine.owner_id, prices.speech(characters))
    except OverQuotaError as error:
        return str(error)
    return None
