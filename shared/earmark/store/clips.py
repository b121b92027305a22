"""The audio cache's index. A clip belongs to one paper, and so to one owner."""

import hashlib

from earmark.languages import Lang
from earmark.store.database import Transaction
from earmark.store.tables import ClipRow
from earmark.voices import Voice


def key(text: str, voice: Voice, lang: Lang) -> str:
    """Changes with anything that changes the sound."""
    parts = "\n".join((voice.id, voice.model, lang, text))
    return hashlib.sha256(parts.encode()).hexdigest()[:24]


def url(paper_id: str, clip_key: str) -> str:
    return f"/api/papers/{paper_id}/clips/{clip_key}"


def register(tx: Transaction, paper_id: str, text: str, voice: Voice, lang: Lang) -> str:
    """Make the clip known, so that it can be asked for by its key. No audio is made yet."""
    clip_key = key(text, voice, lang)
    row = {"paper_id": paper_id, "key": clip_key, "text": text, "voice": voice.id, "lang": lang}
    tx.connection().execute(tx.insert(ClipRow).on_conflict_do_nothing(), row)
    return clip_key
