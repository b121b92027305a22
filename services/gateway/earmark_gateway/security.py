"""Keeps other sites out: a page elsewhere can neither call this one nor rebind a name to it."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from earmark.addresses import is_loopback, origin_of
from earmark_gateway.errors import refusal

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class SameSiteOnly:
    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self.app = app
        self.public_origin = origin_of(public_url) if public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        if objection := self._objection(Headers(scope=scope)):
            return await refusal(403, objection)(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "private, no-cache")
            await send(message)

        return await self.app(scope, receive, send_with_headers)

    def _objection(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        is_public = self.public_origin in (f"http://{host}", f"https://{host}")
        if not is_public and not is_loopback(f"//{host}"):
            return "This Host is not Earmark's. To serve it, set EARMARK_PUBLIC_URL."
        own_origins = (None, self.public_origin, None if is_public else f"http://{host}")
        if headers.get("origin") not in own_origins:
            return "Requests from other sites are refused."
        return None
