"""What every text provider takes and gives."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Literal, Protocol

from earmark.vendors import Vendor

REASONING_TOKENS = 2048
"""Room for a model that reasons however it is asked."""


@dataclass(frozen=True)
class Message:
    role: Literal["user", "assistant"]
    text: str


@dataclass(frozen=True)
class Prompt:
    instructions: str
    messages: Sequence[Message]
    max_tokens: int
    """For the reply's own words. A provider that cannot stop reasoning adds room for that."""
    prefix: str = ""
    """Follows the instructions, and is the same from call to call, so that vendors can cache it."""


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0
    """Cached ones included."""
    output_tokens: int = 0
    cached_tokens: int = 0


class TextProvider(Protocol):
    @property
    def vendor(self) -> Vendor: ...

    def stream(self, prompt: Prompt, cancelled: Event) -> Generator[str | Usage, None, None]:
        """Yield the reply as it comes, then its `Usage` if the vendor reports one.

        Raises `VendorError` unless the reply ends whole.
        Closing the generator or setting `cancelled` ends the call, with no error and no `Usage`.
        """
        ...
