"""Sarvam's chat."""

from collections.abc import AsyncIterator

from earmark.providers.base import Prompt, Usage
from earmark.providers.completions import read_reply, request_body
from earmark.providers.failures import key_of
from earmark.providers.network import http_client
from earmark.vendors import Vendor

# The cap of the cheapest plan. Above it, a request is refused.
MAX_TOKENS = 4096


def headers(vendor: Vendor) -> dict[str, str]:
    return {"api-subscription-key": key_of(vendor)}


async def reply(vendor: Vendor, prompt: Prompt) -> AsyncIterator[str | Usage]:
    body = request_body(vendor, prompt)
    body["max_tokens"] = min(prompt.max_tokens, MAX_TOKENS)
    # Only an explicit null turns reasoning off. Left out, it means medium.
    body["reasoning_effort"] = None
    url = vendor.url("v1/chat/completions")
    async with http_client().stream("POST", url, headers=headers(vendor), json=body) as response:
        async for item in read_reply(vendor, response):
            yield item
