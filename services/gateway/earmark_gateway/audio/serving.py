"""Sending a clip's audio, having it made first if there is none."""

import contextlib
import time

from fastapi import HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import update
from sqlalchemy.orm import Session

from earmark import access, metrics
from earmark.messages import Speak
from earmark.providers.failures import failure
from earmark.runtime import Runtime
from earmark.settings import Settings
from earmark.store import blobs, clips
from earmark.store.database import Transaction
from earmark.store.tables import ClipRow, PaperRow
from earmark.voices import VOICES
from earmark_gateway.errors import found
from earmark_gateway.responses import blob_response
from earmark_gateway.state import Gateway
from earmark_gateway.waiting import run_job

_FRESH_SECONDS = 3600
_LIMITER_WINDOW_SECONDS = 60


class VoiceGoneError(Exception):
    """The clip has no audio, and its voice's allowance has ended or its key was removed."""


async def serve_clip(
    request: Request, gateway: Gateway, clip: ClipRow, speak: type[Speak], headers: dict[str, str]
) -> Response:
    runtime = gateway.runtime
    name = blobs.clip(clip.paper_id, clip.key)
    headers = {**headers, "Earmark-Voice": clip.voice, "Earmark-Lang": clip.lang}

    def is_needed(tx: Transaction) -> bool:
        return _as_it_is_now(tx, runtime.settings, clip).size is None

    metrics.count_clip(cached=clip.size is not None)
    if clip.size is not None:
        if clip.used_at < time.time() - _FRESH_SECONDS:
            await run_in_threadpool(_update, runtime, clip, used_at=time.time())
        with contextlib.suppress(FileNotFoundError):
            return await blob_response(request, runtime.blobs, name, "audio/mpeg", headers)
        await run_in_threadpool(_update, runtime, clip, size=None)
    await run_job(gateway, speak(paper_id=clip.paper_id, key=clip.key), is_needed)
    with contextlib.suppress(FileNotFoundError):
        return await blob_response(request, runtime.blobs, name, "audio/mpeg", headers)
    raise await run_in_threadpool(_why_not, runtime, clip)


def find_clip(runtime: Runtime, paper_id: str, key: str) -> ClipRow:
    with runtime.db.read() as db:
        return found(db.get(ClipRow, (paper_id, key)), "clip")


def in_local_voice(runtime: Runtime, clip: ClipRow) -> ClipRow:
    with runtime.db.write() as tx:
        key = clips.register(tx, clip.paper_id, clip.text, access.LOCAL_VOICE, clip.lang)
        return tx.get_one(ClipRow, (clip.paper_id, key))


def _why_not(runtime: Runtime, clip: ClipRow) -> HTTPException:
    with runtime.db.read() as db:
        # Another sentence may have taken the last of the allowance while this one waited.
        error = _as_it_is_now(db, runtime.settings, clip).error
        vendor = access.speech_vendor(db, runtime.settings, _owner(db, clip))
    if vendor and error == str(failure(vendor, "rate_limited")):
        return HTTPException(429, error, {"Retry-After": str(_LIMITER_WINDOW_SECONDS)})
    return HTTPException(502, error or "The audio could not be made.")


def _as_it_is_now(db: Session, settings: Settings, clip: ClipRow) -> ClipRow:
    """Raises `VoiceGoneError`."""
    clip = found(db.get(ClipRow, (clip.paper_id, clip.key)), "clip")
    costs = clip.size is None and VOICES[clip.voice].provider != "local"
    if costs and not access.can_speak(db, settings, _owner(db, clip), len(clip.text)):
        raise VoiceGoneError
    return clip


def _owner(db: Session, clip: ClipRow) -> str:
    return found(db.get(PaperRow, clip.paper_id), "paper").owner_id


def _update(runtime: Runtime, clip: ClipRow, **values: object) -> None:
    with runtime.db.write() as tx:
        tx.execute(update(ClipRow).filter_by(paper_id=clip.paper_id, key=clip.key).values(values))
