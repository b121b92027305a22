"""Which hosted service a call goes to, on whose key, and how such a call fails."""

from dataclasses import dataclass
from typing import Literal

from pydantic import SecretStr

from earmark.errors import EarmarkError
from earmark.settings import Settings

VendorName = Literal["sarvam", "claude", "openai"]
Cause = Literal[
    "bad_key",
    "no_credit",
    "rate_limited",
    "unavailable",
    "stalled",
    "cut_short",
    "budget",
    "refused",
]


@dataclass(frozen=True)
class Vendor:
    name: VendorName
    base_url: str
    api_key: SecretStr | None
    model: str
    """The text model."""
    own_key: bool = False
    """Whether the listener pays, and not the operator."""

    def url(self, path: str) -> str:
        return f"{self.base_url.rstrip('/')}/{path}"


class VendorError(EarmarkError):
    """Holds none of the vendor's own words, which may repeat a key or the paper."""

    def __init__(self, cause: Cause, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.cause = cause
        self.retry_after = retry_after
        self.retryable = cause in ("rate_limited", "unavailable", "stalled", "cut_short")


def operator_vendor(settings: Settings, name: VendorName) -> Vendor:
    s = settings
    return {
        "sarvam": Vendor(name, s.sarvam_base_url, s.sarvam_api_key, s.sarvam_model),
        "claude": Vendor(name, s.anthropic_base_url, s.anthropic_api_key, s.anthropic_model),
        "openai": Vendor(name, s.openai_base_url, s.openai_api_key, s.openai_model or ""),
    }[name]


def requests_a_minute(settings: Settings, name: VendorName) -> int:
    """For each of a key's APIs."""
    s = settings
    return {"sarvam": s.sarvam_rpm, "claude": s.anthropic_rpm, "openai": s.openai_rpm}[name]


def default_text_vendor(settings: Settings) -> Vendor | None:
    """None means local: answers quote the paper."""
    name = settings.default_text_provider
    return None if name == "local" else operator_vendor(settings, name)
