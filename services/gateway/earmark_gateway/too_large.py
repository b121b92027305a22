"""Starlette refuses a body that is too large without saying how large one may be."""

from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from earmark_gateway.errors import refusal


class NameTheLimit:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refused = False

        async def reworded(message: Message) -> None:
            nonlocal refused
            if message["type"] == "http.response.start" and message["status"] == 413:
                refused = True
                detail = f"That is too large: the limit is {_size(scope[MAX_BODY_SIZE_SCOPE_KEY])}."
                await refusal(413, detail)(scope, receive, send)
            elif not refused:
                await send(message)

        await self.app(scope, receive, reworded)


def _size(limit: int) -> str:
    return f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
