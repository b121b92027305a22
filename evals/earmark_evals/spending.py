"""The spend cap. No call is made unless its longest possible reply would still fit."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass
from threading import Event

from earmark.errors import EarmarkError
from earmark.providers.base import REASONING_TOKENS, Prompt, TextProvider, Usage
from earmark.vendors import Vendor, VendorError

Price = tuple[float, float]
"""US dollars for a million tokens in, and out."""

_PRICES: dict[str, Price] = {"claude-sonnet-5-6": (2, 10), "sarvam-105b": (0.12, 0.3)}
_UNKNOWN: Price = (10, 50)
"""High, so that a model with no known price stops early and not late."""
_CHARACTERS_A_TOKEN = 3


class OverCapError(EarmarkError):
    pass


class Budget:
    def __init__(self, cap: float, prices: Mapping[str, Price]) -> None:
        self._cap, self._prices = cap, {**_PRICES, **prices}
        self.spent = 0.0

    def allow(self, model: str, most: Usage) -> None:
        if self.spent + self._cost(model, most) > self._cap:
            raise OverCapError(f"The next call could pass the spend cap of ${self._cap:g}.")

    def charge(self, model: str, usage: Usage) -> None:
        self.spent += self._cost(model, usage)

    def _cost(self, model: str, usage: Usage) -> float:
        """Cached tokens count in full."""
        price_in, price_out = self._prices.get(model, _UNKNOWN)
        return (usage.input_tokens * price_in + usage.output_tokens * price_out) / 1e6


@dataclass(frozen=True)
class Metered:
    """A text provider that passes each piece on as it comes, and charges for the call."""

    provider: TextProvider
    budget: Budget

    @property
    def vendor(self) -> Vendor:
        return self.provider.vendor

    def stream(self, prompt: Prompt, cancelled: Event) -> Generator[str | Usage, None, None]:
        texts = [prompt.instructions, prompt.prefix, *(m.text for m in prompt.messages)]
        sent = sum(map(len, texts)) // _CHARACTERS_A_TOKEN
        most = Usage(sent, prompt.max_tokens + REASONING_TOKENS)
        self.budget.allow(self.vendor.model, most)
        reported, characters = None, 0
        items = self.provider.stream(prompt, cancelled)
        try:
            for item in items:
                if isinstance(item, str):
                    characters += len(item)
                elif item.input_tokens:
                    reported = item
                yield item
        except VendorError as error:
            if error.cause == "budget":
                reported = most
            elif not characters and error.cause not in ("stalled", "cut_short"):
                reported = Usage()
            raise
        finally:
            items.close()
            estimate = Usage(sent, characters // _CHARACTERS_A_TOKEN)
            self.budget.charge(self.vendor.model, reported or estimate)
