"""Anthropic's Messages API."""

from typing import Any

from aiohttp import web

from tests.support.vendors.script import Reply, Request
from tests.support.vendors.server import Server, Stream, event, require, require_fields, tokens

VERSION = "2026-10-21"
FIELDS = ("system", "stream", "thinking", "output_config", "stop_sequences", "metadata", "tools")
THINKING_TYPES = {
    "claude-sonnet-5-6": {"adaptive"},
    "claude-opus-5-6": {"adaptive"},
    "claude-fable-5-2": {"adaptive"},
    "claude-sonnet-5-5": {"adaptive", "between_tools"},
    "claude-sonnet-5": {"adaptive", "disabled"},
    "claude-haiku-5-5": {"adaptive", "disabled"},
    "claude-haiku-4-5": {"enabled", "disabled"},
}
ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    529: "overloaded_error",
}
STOP_REASONS = {"length": "max_tokens", "refusal": "refusal"}


class Claude(Server):
    name = "claude"
    prefix = "anthropic"

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._cached: set[str] = set()
        self.route("/v1/messages", self.chat, _check, self._respond)

    def error_body(self, status: int, message: str) -> dict[str, Any]:
        error = {"type": ERROR_TYPES.get(status, "api_error"), "message": message}
        return {"type": "error", "error": error, "request_id": "req_1"}

    def _input_usage(self, request: Request) -> dict[str, int]:
        blocks = _system_blocks(request)
        marks = [index for index, block in enumerate(blocks) if "cache_control" in block]
        prefix = "".join(block["text"] for block in blocks[: marks[-1] + 1]) if marks else ""
        hit = prefix in self._cached
        self._cached.add(prefix)
        return {
            "input_tokens": tokens(request.prompt) - tokens(prefix),
            "cache_read_input_tokens": tokens(prefix) if hit else 0,
            "cache_creation_input_tokens": 0 if hit else tokens(prefix),
        }

    async def _respond(
        self, http: web.Request, request: Request, reply: Reply
    ) -> web.StreamResponse:
        text = "".join(reply.chunks)
        usage = self._input_usage(request)
        written = {"output_tokens": tokens(text + reply.reasoning)}
        stop = {"stop_reason": STOP_REASONS.get(reply.end, "end_turn"), "stop_sequence": None}
        message = {"id": "msg_1", "type": "message", "role": "assistant"}
        message["model"] = request.body["model"]

        if not request.body.get("stream"):
            content = [{"type": "text", "text": text}]
            body = message | stop | {"content": content, "usage": usage | written}
            return await self.send_whole(reply, body)

        empty = {"content": [], "stop_reason": None, "usage": usage | {"output_tokens": 1}}
        index = 1 if reply.reasoning else 0
        stream = Stream(
            opening=_event("message_start", message=message | empty)
            + (_thinking(reply.reasoning) if reply.reasoning else b"")
            + _event(
                "content_block_start", index=index, content_block={"type": "text", "text": ""}
            ),
            chunks=(_delta(index, "text", piece) for piece in reply.chunks),
            closing=_event("content_block_stop", index=index)
            + _event("message_delta", delta=stop, usage=written)
            + _event("message_stop"),
            error=event(self.error_body(529, reply.error), "error"),
            ping=_event("ping"),
        )
        return await self.send_stream(http, reply, stream)


def _event(name: str, **fields: Any) -> bytes:
    return event({"type": name, **fields}, name)


def _delta(index: int, kind: str, value: str) -> bytes:
    return _event("content_block_delta", index=index, delta={"type": f"{kind}_delta", kind: value})


def _thinking(thought: str) -> bytes:
    block = {"type": "thinking", "thinking": "", "signature": ""}
    return (
        _event("content_block_start", index=0, content_block=block)
        + _delta(0, "thinking", thought)
        + _delta(0, "signature", "c2ln")
        + _event("content_block_stop", index=0)
    )


def _system_blocks(request: Request) -> list[dict[str, Any]]:
    system = request.body.get("system", [])
    return [{"type": "text", "text": system}] if isinstance(system, str) else system


def _check(request: Request) -> None:
    body = request.body
    require(request.headers.get("anthropic-version") == VERSION, "anthropic-version: unknown")
    require_fields(body, ("model", "messages", "max_tokens"), FIELDS)
    require(body["model"] in THINKING_TYPES, f"model: {body['model']}", 404)
    kinds = THINKING_TYPES[body["model"]]
    if thinking := body.get("thinking"):
        require(thinking.get("type") in kinds, "thinking.type: not supported by this model")
        require("enabled" in kinds or "budget_tokens" not in thinking, "budget_tokens: removed")
    if "effort" in body.get("output_config", {}):
        require("adaptive" in kinds, "output_config.effort: not supported by this model")
    for message in body["messages"]:
        require(message.get("role") in ("user", "assistant"), "messages: unknown role")
        require(message.get("content"), "messages: content must not be empty")
    require(body["messages"][-1]["role"] == "user", "messages: prefill is not supported")
    blocks = _system_blocks(request)
    require(all(block.get("text") for block in blocks), "system: text must not be empty")
    require(sum("cache_control" in block for block in blocks) <= 4, "cache_control: at most 4")
