"""The loopback server under each vendor: one thread and one event loop, however many streams."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from threading import Thread
from typing import Any, ClassVar, Self

from aiohttp import web

from earmark.settings import Settings
from earmark.vendors import Vendor, VendorName, operator_vendor
from tests.support.vendors.script import Endpoint, Reply, Request, Timing


class RejectedError(Exception):
    """A request that the real vendor would refuse."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def require(condition: object, message: str, status: int = 400) -> None:
    if not condition:
        raise RejectedError(status, message)


def require_fields(body: dict[str, Any], needed: Collection[str], allowed: Collection[str]) -> None:
    for name in needed:
        require(body.get(name), f"{name}: field required")
    for name in body:
        require(name in needed or name in allowed, f"{name}: extra inputs are not permitted")


def event(data: object, name: str | None = None) -> bytes:
    return ((f"event: {name}\n" if name else "") + f"data: {json.dumps(data)}\n\n").encode()


def tokens(text: str) -> int:
    return len(text) // 4


@dataclass(frozen=True)
class Stream:
    """One reply's server-sent events."""

    opening: bytes
    chunks: Iterable[bytes]
    closing: bytes
    error: bytes
    ping: bytes


Respond = Callable[[web.Request, Request, Reply], Awaitable[web.StreamResponse]]


class Server:
    name: ClassVar[VendorName]
    prefix: ClassVar[str]
    """The vendor's name in settings."""
    bad_key_status: ClassVar[int] = 401

    def __init__(self, *, timing: Timing | None = None, key: str = "loopback-key") -> None:
        self.timing = timing or Timing()
        self.key = key
        self.keys = {key}
        """Add to it for listeners' own keys."""
        self.chat = Endpoint("[none]")
        self.url = ""
        self._app = web.Application(client_max_size=32 << 20)

    def key_of(self, request: Request) -> str | None:
        scheme, _, key = request.headers.get("authorization", "").partition(" ")
        return key if scheme == "Bearer" else None

    def error_body(self, status: int, message: str) -> dict[str, Any]:
        raise NotImplementedError

    @property
    def options(self) -> dict[str, Any]:
        return {f"{self.prefix}_api_key": self.key, f"{self.prefix}_base_url": self.url}

    @property
    def env(self) -> dict[str, str]:
        """The variables that point Earmark at this server."""
        return {f"EARMARK_{name.upper()}": str(value) for name, value in self.options.items()}

    def settings(self, **overrides: Any) -> Settings:
        return Settings(**self.options | overrides)

    @property
    def vendor(self) -> Vendor:
        return operator_vendor(self.settings(), self.name)

    def __enter__(self) -> Self:
        self._loop = asyncio.new_event_loop()
        self._runner = web.AppRunner(
            self._app, access_log=None, handler_cancellation=True, shutdown_timeout=0.01
        )
        self._loop.run_until_complete(self._runner.setup())
        site = web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024)
        self._loop.run_until_complete(site.start())
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Also stages an outage: from here on, connections are refused."""
        if self._loop.is_closed():
            return
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def route(
        self, path: str, endpoint: Endpoint, check: Callable[[Request], None], respond: Respond
    ) -> None:
        async def answer(http: web.Request, request: Request) -> web.StreamResponse:
            try:
                require(self.key_of(request) in self.keys, "Invalid key.", self.bad_key_status)
                check(request)
            except RejectedError as error:
                return self._failure(Reply(status=error.status, error=str(error)))
            reply = endpoint.reply_to(request)
            if reply.status != 200:
                await asyncio.sleep(reply.delay or 0)
                return self._failure(reply)
            if reply.end == "stall" and not reply.text:
                await asyncio.Event().wait()
            if reply.end == "reset" and not reply.text:
                http.transport.abort()
                return web.Response()
            return await respond(http, request, reply)

        async def handle(http: web.Request) -> web.StreamResponse:
            headers = {name.lower(): value for name, value in http.headers.items()}
            port = http.transport.get_extra_info("peername")[1]
            request = Request(headers, await _body(http), port)
            endpoint.requests.append(request)
            try:
                response = await answer(http, request)
            except asyncio.CancelledError:
                request.dropped = True
                raise
            except ConnectionError:
                request.dropped = True
                return web.Response()
            request.status = response.status
            return response

        self._app.router.add_post(path, handle)

    def _failure(self, reply: Reply) -> web.Response:
        headers = {} if reply.retry_after is None else {"Retry-After": f"{reply.retry_after:g}"}
        body = self.error_body(reply.status, reply.error)
        return web.json_response(body, status=reply.status, headers=headers)

    async def wait(self, reply: Reply, usual: float) -> None:
        await asyncio.sleep(usual if reply.delay is None else reply.delay)

    async def send_whole(self, reply: Reply, body: dict[str, Any]) -> web.Response:
        await self.wait(reply, self.timing.first_token + self.timing.word * len(reply.chunks))
        return web.json_response(body)

    async def send_stream(
        self, http: web.Request, reply: Reply, stream: Stream
    ) -> web.StreamResponse:
        await self.wait(reply, self.timing.first_token)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(http)
        await response.write(stream.opening)
        gap = self.timing.word if reply.gap is None else reply.gap
        start = self._loop.time()
        for count, chunk in enumerate(stream.chunks):
            # Against the clock, so that a busy machine does not stretch the reply.
            await asyncio.sleep(start + count * gap - self._loop.time())
            await response.write(chunk)
        while reply.end == "stall":
            await asyncio.sleep(0.1)
            await response.write(stream.ping)
        if reply.end not in ("close", "reset"):
            await response.write(stream.error if reply.end == "error" else stream.closing)
        if "reset" in (reply.end, reply.afterwards):
            await asyncio.sleep(0.05)
            http.transport.abort()
        if reply.afterwards == "stall":
            await asyncio.Event().wait()
        return response


async def _body(http: web.Request) -> dict[str, Any]:
    body: dict[str, Any] = {}
    if http.content_type == "application/json":
        with suppress(ValueError):
            body = await http.json()
    elif http.content_type == "multipart/form-data":
        for name, part in (await http.post()).items():
            if isinstance(part, web.FileField):
                with part.file:
                    body |= {name: part.file.read(), f"{name}_type": part.content_type}
            else:
                body[name] = part
    return body
