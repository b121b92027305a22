"""Files as HTTP responses."""

import re
from typing import Any
from urllib.parse import quote

from fastapi import HTTPException, Request, Response
from fastapi.responses import StreamingResponse

from earmark.store.blobs import Blobs

FOREVER = {"Cache-Control": "private, max-age=31536000, immutable"}

_RANGE = re.compile(r"bytes=(?P<first>\d{1,15})?-(?P<last>\d{1,15})?", re.ASCII)
_WHOLE_BYTES = 1024 * 1024


def documented(*media_types: str) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {media_type: {} for media_type in media_types}}}


def attachment(title: str, extension: str) -> dict[str, str]:
    name = " ".join(re.sub(r"[^\w-]+", " ", title).split())[:80] or "paper"
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}.{extension}"}


async def blob_response(
    request: Request, blobs: Blobs, name: str, media_type: str, headers: dict[str, str]
) -> Response:
    """Honours one byte range, without which Safari plays no audio. Raises `FileNotFoundError`."""
    blob = await blobs.store.get_async(name)
    size, status = blob.meta["size"], 200
    headers = {**headers, "Accept-Ranges": "bytes"}
    if wanted := _range(request.headers.get("range", ""), size):
        blob = await blobs.store.get_async(name, options={"range": wanted})
        headers["Content-Range"] = f"bytes {wanted[0]}-{wanted[1] - 1}/{size}"
        size, status = wanted[1] - wanted[0], 206
    if size <= _WHOLE_BYTES:
        return Response(bytes(await blob.bytes_async()), status, headers, media_type)
    chunks = (bytes(chunk) async for chunk in blob.stream(_WHOLE_BYTES))
    return StreamingResponse(chunks, status, {**headers, "Content-Length": str(size)}, media_type)


def _range(header: str, size: int) -> tuple[int, int] | None:
    match = _RANGE.fullmatch(header)
    if not match or not any(match.groups()):
        return None
    first, last = match.groups()
    start = int(first) if first else max(size - int(last), 0)
    end = min(int(last) + 1, size) if first and last else size
    if start >= end:
        raise HTTPException(416, "That range is empty.", {"Content-Range": f"bytes */{size}"})
    return start, end
