"""Claude, through the anthropic SDK."""

import re
from collections.abc import AsyncIterator
from dataclasses import replace
from functools import cache
from typing import Any

import anthropic
import httpx2
from anthropic.types import MessageParam, RawMessageStreamEvent, TextBlockParam

from earmark.providers import network
from earmark.providers.base import REASONING_TOKENS, Message, Prompt, Usage
from earmark.providers.failures import failure, key_of, rejection
from earmark.vendors import Cause, Vendor

UNFINISHED: dict[str | None, Cause] = {
    None: "cut_short",
    "max_tokens": "budget",
    "model_context_window_exceeded": "budget",
    "refusal": "refused",
}


async def reply(vendor: Vendor, prompt: Prompt) -> AsyncIterator[str | Usage]:
    try:
        events = await _client(vendor).messages.create(
            model=vendor.model,
            system=_system(prompt),
            messages=[_turn(message) for message in prompt.messages],
            stream=True,
            **_least_thinking(vendor.model, prompt.max_tokens),
        )
        async with events:
            async for item in _read(vendor, aiter(events)):
                yield item
    except anthropic.APIStatusError as error:
        # An error event in mid-stream carries the status of the stream.
        status = 500 if error.status_code == 200 else error.status_code
        wait = error.response.headers.get("retry-after")
        raise rejection(vendor, status, str(error.body), wait) from None
    except anthropic.APIError as error:
        broke = isinstance(error.__cause__, httpx2.ReadError | httpx2.RemoteProtocolError)
        raise failure(vendor, "cut_short" if broke else "unavailable") from None


def _client(vendor: Vendor) -> anthropic.AsyncAnthropic:
    return anthropic.AsyncAnthropic(
        api_key=key_of(vendor),
        base_url=vendor.base_url,
        http_client=_http_client(),
        max_retries=0,
        # The SDK's own span would count each call's tokens a second time.
        open_telemetry=False,
    )


@cache
def _http_client() -> httpx2.AsyncClient:
    return httpx2.AsyncClient(
        timeout=httpx2.Timeout(None, connect=network.CONNECT_SECONDS),
        limits=httpx2.Limits(**network.POOL),
    )


def _system(prompt: Prompt) -> list[TextBlockParam]:
    blocks = [TextBlockParam(type="text", text=prompt.instructions)]
    if prompt.prefix:
        blocks.append(
            TextBlockParam(type="text", text=prompt.prefix, cache_control={"type": "ephemeral"})
        )
    return blocks


def _turn(message: Message) -> MessageParam:
    if message.role == "user":
        return {"role": "user", "content": message.text}
    return {"role": "assistant", "content": message.text}


def _least_thinking(model: str, max_tokens: int) -> dict[str, Any]:
    """Each model refuses the others' ways to stop thinking, and the newest cannot be stopped."""
    if re.match(r"claude-(haiku|[a-z]+-4)-", model):
        return {"max_tokens": max_tokens, "thinking": {"type": "disabled"}}
    if model.startswith("claude-sonnet-5-5"):
        return {"max_tokens": max_tokens, "thinking": {"type": "between_tools"}}
    return {"max_tokens": max_tokens + REASONING_TOKENS, "output_config": {"effort": "low"}}


async def _read(
    vendor: Vendor, events: AsyncIterator[RawMessageStreamEvent]
) -> AsyncIterator[str | Usage]:
    stop_reason, usage = None, Usage()
    async for event in events:
        if event.type == "message_start":
            counts = event.message.usage
            cached = counts.cache_read_input_tokens or 0
            written = counts.cache_creation_input_tokens or 0
            usage = Usage(counts.input_tokens + cached + written, cached_tokens=cached)
        elif event.type == "content_block_delta":
            yield event.delta.text if event.delta.type == "text_delta" else ""
        elif event.type == "message_delta":
            stop_reason = event.delta.stop_reason
            usage = replace(usage, output_tokens=event.usage.output_tokens)
            if stop_reason:
                break
    if cause := UNFINISHED.get(stop_reason):
        raise failure(vendor, cause)
    await network.tail(events)
    yield usage
