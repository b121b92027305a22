"""Events as a response of server-sent events."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator

from fastapi import Response
from fastapi.responses import StreamingResponse
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from pydantic import BaseModel

_PING_SECONDS = 15


def event_stream(events: AsyncGenerator[tuple[int, BaseModel] | None, None]) -> Response:
    """Each item is an id and an event with a `type`, or None for a quiet spell."""

    async def encode() -> AsyncIterator[bytes]:
        clock = asyncio.get_running_loop().time
        pinged = clock()
        try:
            async for item in events:
                if item:
                    number, event = item
                    name = event.__dict__["type"]
                    yield format_sse_event(
                        data_str=event.model_dump_json(), event=name, id=str(number)
                    )
                elif clock() - pinged > _PING_SECONDS:
                    pinged = clock()
                    yield KEEPALIVE_COMMENT
        finally:
            await events.aclose()

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(encode(), media_type="text/event-stream", headers=headers)
