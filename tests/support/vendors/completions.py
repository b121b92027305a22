"""The chat completions protocol, and a server that speaks OpenAI's dialect of it."""

from collections.abc import Collection
from typing import Any

from aiohttp import web

from tests.support.vendors.script import Reply, Request
from tests.support.vendors.server import Server, Stream, event, require, require_fields, tokens

FIELDS = {
    *("max_tokens", "stream", "reasoning_effort", "temperature", "top_p", "stop", "seed", "n"),
    *("response_format", "frequency_penalty", "presence_penalty", "tools", "tool_choice"),
}
FINISH_REASONS = {"length": "length", "refusal": "content_filter"}


def check_messages(request: Request) -> None:
    for message in request.body["messages"]:
        require(message.get("role") in ("system", "user", "assistant"), "messages: unknown role")
        require(message.get("content"), "messages: content must not be empty")


async def complete(
    server: Server, http: web.Request, request: Request, reply: Reply, *, with_usage: bool
) -> web.StreamResponse:
    text = "".join(reply.chunks)
    read, written = tokens(request.prompt), tokens(text + reply.reasoning)
    usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    usage["prompt_tokens_details"] = None
    finish = FINISH_REASONS.get(reply.end, "stop")
    head = {"id": "chat-1", "created": 1, "model": request.body["model"]}

    if not request.body.get("stream"):
        message = {"role": "assistant", "content": text or None}
        choice = {"index": 0, "message": message, "finish_reason": finish}
        body = head | {"object": "chat.completion", "choices": [choice], "usage": usage}
        return await server.send_whole(reply, body)

    head["object"] = "chat.completion.chunk"

    def chunk(finish_reason: str | None = None, **delta: str) -> bytes:
        choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
        return event(head | {"choices": [choice]})

    thought = chunk(reasoning_content=reply.reasoning) if reply.reasoning else b""
    counted = event(head | {"choices": [], "usage": usage}) if with_usage and reply.counted else b""
    stream = Stream(
        opening=chunk(role="assistant") + thought,
        chunks=(chunk(content=piece) for piece in reply.chunks),
        closing=chunk(finish) + counted + b"data: [DONE]\n\n",
        error=event(server.error_body(500, reply.error)),
        ping=b": ping\n\n",
    )
    return await server.send_stream(http, reply, stream)


class OpenAI(Server):
    """`efforts` are the values of `reasoning_effort` that its model takes."""

    name = "openai"
    prefix = "openai"
    model = "loopback-model"

    def __init__(self, *, efforts: Collection[str] = ("none", "low"), **options: Any) -> None:
        super().__init__(**options)
        self.efforts = efforts
        self.route("/v1/chat/completions", self.chat, self._check, self._respond)

    @property
    def options(self) -> dict[str, Any]:
        return super().options | {"openai_base_url": f"{self.url}/v1", "openai_model": self.model}

    def error_body(self, status: int, message: str) -> dict[str, Any]:
        kind = "server_error" if status >= 500 else "invalid_request_error"
        return {"error": {"message": message, "type": kind, "param": None, "code": None}}

    def _check(self, request: Request) -> None:
        body = request.body
        extra = {"max_completion_tokens", "stream_options"}
        require_fields(body, ("model", "messages"), FIELDS | extra)
        require(body["model"] == self.model, "The model does not exist.", 404)
        if "reasoning_effort" in body:
            require(body["reasoning_effort"] in self.efforts, "Unsupported: 'reasoning_effort'")
        check_messages(request)

    async def _respond(
        self, http: web.Request, request: Request, reply: Reply
    ) -> web.StreamResponse:
        asked = request.body.get("stream_options", {}).get("include_usage", False)
        return await complete(self, http, request, reply, with_usage=asked)
