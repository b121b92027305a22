"""OpenAI, and any server that speaks its chat completions, such as Ollama."""

import re
from collections.abc import AsyncIterator

import httpx

from earmark.providers.base import REASONING_TOKENS, Prompt, Usage
from earmark.providers.completions import read_reply, request_body
from earmark.providers.failures import key_of
from earmark.providers.network import http_client
from earmark.vendors import Vendor

# No one value suits every model, and a wrong one is refused. None leaves the field out.
EFFORTS = ("none", "low", None)

_refused: set[tuple[str, str, str]] = set()


async def reply(vendor: Vendor, prompt: Prompt) -> AsyncIterator[str | Usage]:
    url = vendor.url("chat/completions")
    headers = {"Authorization": f"Bearer {key}"} if (key := key_of(vendor)) else {}
    for effort in EFFORTS:
        if (url, vendor.model, effort) in _refused:
            continue
        body = _body(vendor, prompt, effort)
        async with http_client().stream("POST", url, headers=headers, json=body) as response:
            if effort and await _refuses_effort(response):
                _refused.add((url, vendor.model, effort))
                continue
            async for item in read_reply(vendor, response):
                yield item
            return


def _body(vendor: Vendor, prompt: Prompt, effort: str | None) -> dict[str, object]:
    body = request_body(vendor, prompt)
    body["stream_options"] = {"include_usage": True}
    # OpenAI's reasoning models refuse the older name, and other servers know no other.
    is_openai = httpx.URL(vendor.base_url).host == "api.openai.com"
    budget = prompt.max_tokens + (REASONING_TOKENS if effort == "low" else 0)
    body["max_completion_tokens" if is_openai else "max_tokens"] = budget
    return body | {"reasoning_effort": effort} if effort else body


async def _refuses_effort(response: httpx.Response) -> bool:
    if response.status_code not in (400, 422):
        return False
    return re.search(rb"(?i)reasoning|think", await response.aread()) is not None
