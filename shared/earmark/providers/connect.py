"""A text provider for any vendor."""

import os
from collections.abc import AsyncIterator, Callable, Generator
from contextlib import suppress
from dataclasses import dataclass, replace
from threading import Event

from redis import Redis

from earmark import metrics
from earmark.providers import openai, sarvam
from earmark.providers.base import REASONING_TOKENS, Prompt, TextProvider, Usage
from earmark.providers.calls import Calls
from earmark.providers.failures import failure
from earmark.providers.limiter import ANSWER, READING
from earmark.providers.network import CancelledError, http_client
from earmark.settings import Settings
from earmark.vendors import Vendor, VendorError

Reply = Callable[[Vendor, Prompt], AsyncIterator[str | Usage]]
"""All that a vendor's module gives. An empty string means that the model is reasoning."""


def connect(
    vendor: Vendor, settings: Settings, *, redis: Redis | None = None, urgent: bool = True
) -> TextProvider:
    """Makes no request. Without `redis`, the key's limit counts this process alone.

    The first call in a process loads libraries, so a worker makes one as it starts.
    """
    calls = Calls(vendor, "chat", settings, redis, ANSWER if urgent else READING)
    return _Provider(vendor, _reply_of(vendor), calls)


def _reply_of(vendor: Vendor) -> Reply:
    if vendor.name != "claude":
        http_client()
        return sarvam.reply if vendor.name == "sarvam" else openai.reply
    # The SDK cannot be told to ignore these, and they add headers and log whole prompts.
    for name in [name for name in os.environ if name.startswith("ANTHROPIC_")]:
        os.environ.pop(name, None)
    from earmark.providers import claude

    return claude.reply


@dataclass(frozen=True)
class _Provider:
    vendor: Vendor
    reply: Reply
    calls: Calls

    def stream(self, prompt: Prompt, cancelled: Event) -> Generator[str | Usage, None, None]:
        async def attempt() -> AsyncIterator[str | Usage | None]:
            nonlocal prompt
            begun = False
            try:
                async for item in self.reply(self.vendor, prompt):
                    if isinstance(item, Usage):
                        metrics.count_tokens(self.vendor, item)
                    elif not begun:
                        # Opening white space would end the chance of a retry for nothing.
                        item = item.lstrip()
                        begun = bool(item)
                    yield item if item and begun else None
                if not begun:
                    raise failure(self.vendor, "cut_short")
            except VendorError as error:
                if error.cause == "budget" and not begun:
                    # The model reasoned after all, and more room lets it finish.
                    prompt = replace(prompt, max_tokens=prompt.max_tokens + REASONING_TOKENS)
                    error.retryable = True
                raise

        with suppress(CancelledError):
            yield from self.calls.stream(attempt, cancelled)
