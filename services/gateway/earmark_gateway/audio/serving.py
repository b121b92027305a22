"""Sending a clip's audio, having it made first if there is none."""

import contextlib
import time

from fastapi import HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import update

from earmark.messages import Speak
from earmark.runtime import Runtime
from earmark.store import blobs
from earmark.store.database import Transaction
from earmark.store.tables import ClipRow
from earmark_gateway.errors import found
from earmark_gateway.responses import blob_response
from earmark_gateway.state import Gateway
from earmark_gateway.waiting import run_job

_FRESH_SECONDS = 3600


async def serve_clip(
    request: Request, gateway: Gateway, clip: ClipRow, speak: type[Speak], headers: dict[str, str]
) -> Response:
    runtime = gateway.runtime
    name = blobs.clip(clip.paper_id, clip.key)
    headers = {**headers, "Earmark-Voice": clip.voice, "Earmark-Lang": clip.lang}

    def is_needed(tx: Transaction) -> bool:
        return found(tx.get(ClipRow, (clip.paper_id, clip.key)), "clip").size is None

    if clip.size is not None:
        if clip.used_at < time.time() - _FRESH_SECONDS:
            await run_in_threadpool(_update, runtime, clip, used_at=time.time())
        with contextlib.suppress(FileNotFoundError):
            return await blob_response(request, runtime.blobs, name, "audio/mpeg", headers)
        await run_in_threadpool(_update, runtime, clip, size=None)
    await run_job(gateway, speak(paper_id=clip.paper_id, key=clip.key), is_needed)
    with contextlib.suppress(FileNotFoundError):
        return await blob_response(request, runtime.blobs, name, "audio/mpeg", headers)
    clip = await run_in_threadpool(find_clip, runtime, clip.paper_id, clip.key)
    raise HTTPException(502, clip.error or "The audio could not be made.")


def find_clip(runtime: Runtime, paper_id: str, key: str) -> ClipRow:
    with runtime.db.read() as db:
        return found(db.get(ClipRow, (paper_id, key)), "clip")


def _update(runtime: Runtime, clip: ClipRow, **values: object) -> None:
    with runtime.db.write() as tx:
        tx.execute(update(ClipRow).filter_by(paper_id=clip.paper_id, key=clip.key).values(values))
