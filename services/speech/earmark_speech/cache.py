"""The audio cache: each clip is made once, paid for once, and dropped when room is needed."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from time import time
from weakref import WeakValueDictionary

from sqlalchemy import func, select, update

from earmark import access, telemetry, usage
from earmark.errors import EarmarkError
from earmark.providers.limiter import Urgency
from earmark.runtime import Runtime
from earmark.store import blobs
from earmark.store.database import Transaction
from earmark.store.tables import ClipRow, PaperRow
from earmark.vendors import Vendor
from earmark.voices import VOICES
from earmark_speech.speaking import hosted_speaker, local_speaker

SLACK = 0.01
"""The share of the cache's bound that a worker adds before it counts the whole again."""

_making: WeakValueDictionary[str, Lock] = WeakValueDictionary()
_books = Lock()
_uncounted: int | None = None


def ensure_clip(runtime: Runtime, paper_id: str, key: str, urgency: Urgency) -> bytes | None:
    """A registered clip's audio, made if need be. None if its paper is gone."""
    name = blobs.clip(paper_id, key)
    # Jobs are unique, but an export and a listener can reach one sentence together.
    with _books:
        turn = _making.setdefault(name, Lock())
    with turn:
        with runtime.db.read() as db:
            clip, paper = db.get(ClipRow, (paper_id, key)), db.get(PaperRow, paper_id)
            if clip is None or paper is None:
                return None
            vendor = access.speech_vendor(db, runtime.settings, paper.owner_id)
        try:
            audio = runtime.blobs.get(name)
        except FileNotFoundError:
            audio = _make(runtime, clip, paper.owner_id, vendor, urgency)
        with runtime.db.write() as tx:
            _update(tx, paper_id, key, size=len(audio), error=None, used_at=time())
    if _time_to_count(len(audio), runtime.settings.audio_cache_mb << 20):
        evict(runtime)
    return audio


def record_failure(runtime: Runtime, paper_id: str, key: str, error: str) -> None:
    with runtime.db.write() as tx:
        _update(tx, paper_id, key, size=None, error=error)


def evict(runtime: Runtime) -> None:
    """Drop the clips heard longest ago until the cache, with its slack, is within its bound."""
    newest_first = (ClipRow.used_at.desc(), ClipRow.paper_id, ClipRow.key)
    kept = func.sum(ClipRow.size).over(order_by=newest_first).label("kept")
    held = select(ClipRow.paper_id, ClipRow.key, kept).where(ClipRow.size.is_not(None)).subquery()
    room = int((runtime.settings.audio_cache_mb << 20) * (1 - 2 * SLACK))
    with runtime.db.read() as db:
        excess = db.execute(select(held.c.paper_id, held.c.key).where(held.c.kept > room)).all()
    runtime.blobs.delete(*(blobs.clip(paper_id, key) for paper_id, key in excess))
    with runtime.db.write() as tx:
        for paper_id, key in excess:
            _update(tx, paper_id, key, size=None)


def _make(
    runtime: Runtime, clip: ClipRow, owner_id: str, vendor: Vendor | None, urgency: Urgency
) -> bytes:
    voice, settings = VOICES[clip.voice], runtime.settings
    if voice.provider == "local":
        speaker, billed = local_speaker(voice, settings), 0
    elif vendor is None:
        raise EarmarkError("This voice needs a Sarvam key. Choose another voice.")
    else:
        speaker = hosted_speaker(voice, clip.lang, vendor, settings, urgency, runtime.bus.redis)
        billed = 0 if vendor.own_key else len(clip.text)
    with (
        telemetry.span("speech.speak", voice=voice.id, characters=len(clip.text)),
        _charged(runtime, owner_id, billed),
    ):
        audio = speaker.clip(clip.text)
        runtime.blobs.put(blobs.clip(clip.paper_id, clip.key), audio)
    return audio


@contextmanager
def _charged(runtime: Runtime, owner_id: str, characters: int) -> Iterator[None]:
    if not characters:
        yield
        return
    charged_at = time()
    with runtime.db.write() as tx:
        usage.charge(tx, owner_id, "spoken", characters)
    try:
        yield
    except BaseException:
        with runtime.db.write() as tx:
            usage.refund(tx, owner_id, "spoken", characters, charged_at)
        raise


def _update(tx: Transaction, paper_id: str, key: str, **values: object) -> None:
    tx.connection().execute(update(ClipRow).filter_by(paper_id=paper_id, key=key).values(values))


def _time_to_count(added: int, bound: int) -> bool:
    global _uncounted
    with _books:
        due = _uncounted is None or _uncounted + added > bound * SLACK
        _uncounted = 0 if _uncounted is None or due else _uncounted + added
    return due
