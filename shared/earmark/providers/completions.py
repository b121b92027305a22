"""The chat completions protocol, which Sarvam and OpenAI-compatible servers share."""

from collections.abc import AsyncIterator

import httpx
from pydantic import BaseModel

from earmark.providers.base import Prompt, Usage
from earmark.providers.calls import require_success
from earmark.providers.failures import failure
from earmark.providers.network import tail
from earmark.vendors import Cause, Vendor

UNFINISHED: dict[str | None, Cause] = {
    None: "cut_short",
    "length": "budget",
    "content_filter": "refused",
}


class _Delta(BaseModel):
    content: str | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None


class _Choice(BaseModel):
    delta: _Delta = _Delta()
    finish_reason: str | None = None


class _Details(BaseModel):
    cached_tokens: int | None = None


class _Counts(BaseModel):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    prompt_tokens_details: _Details | None = None

    def usage(self) -> Usage:
        cached = (self.prompt_tokens_details or _Details()).cached_tokens or 0
        return Usage(self.prompt_tokens, self.completion_tokens, cached)


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None
    usage: _Counts | None = None
    error: object = None


def request_body(vendor: Vendor, prompt: Prompt) -> dict[str, object]:
    system = "\n\n".join(filter(None, [prompt.instructions, prompt.prefix]))
    turns = [{"role": message.role, "content": message.text} for message in prompt.messages]
    messages = [{"role": "system", "content": system}, *turns]
    return {"model": vendor.model, "messages": messages, "stream": True}


async def read_reply(vendor: Vendor, response: httpx.Response) -> AsyncIterator[str | Usage]:
    await require_success(vendor, response)
    finish_reason, counts, chunks = None, None, _chunks(response)
    while not finish_reason and (chunk := await anext(chunks, None)):
        if chunk.error:
            raise failure(vendor, "unavailable")
        counts = chunk.usage or counts
        for choice in chunk.choices or []:
            finish_reason = choice.finish_reason or None
            delta = choice.delta
            if delta.content or delta.reasoning_content or delta.reasoning:
                yield delta.content or ""
    if cause := UNFINISHED.get(finish_reason):
        raise failure(vendor, cause)
    for chunk in await tail(chunks):
        counts = chunk.usage or counts
    if counts:
        yield counts.usage()


async def _chunks(response: httpx.Response) -> AsyncIterator[_Chunk]:
    # Split as bytes: `aiter_lines` also breaks at U+2028 and U+0085, which JSON leaves bare.
    unfinished = b""
    async for received in response.aiter_bytes():
        *lines, unfinished = (unfinished + received).split(b"\n")
        for line in lines:
            field, _, data = line.partition(b":")
            if field == b"data" and data.strip() not in (b"", b"[DONE]"):
                yield _Chunk.model_validate_json(data)
