"""Turns what a vendor did into a cause, and a line of our own that names it."""

import re

from earmark.vendors import Cause, Vendor, VendorError, VendorName

NAMES: dict[VendorName, str] = {
    "sarvam": "Sarvam",
    "claude": "Claude",
    "openai": "The model server",
}
LINES: dict[Cause, str] = {
    "bad_key": "{name} did not accept {whose} key.",
    "no_credit": "{name} says that {whose} key has no credit left.",
    "rate_limited": "{name} is getting too many requests on {whose} key. Try again in a minute.",
    "unavailable": "{name} cannot be reached just now.",
    "stalled": "{name} stopped responding.",
    "cut_short": "{name} ended its reply early.",
    "budget": "{name} used up its budget before it finished the reply.",
    "refused": "{name} refused the request.",
}
# OpenAI reports an empty account as a 429, and Anthropic as a 400.
NO_CREDIT = re.compile(r"insufficient_quota|credit balance|billing_error")


def failure(vendor: Vendor, cause: Cause, retry_after: float | None = None) -> VendorError:
    whose = "your" if vendor.own_key else "the server's"
    return VendorError(
        cause, LINES[cause].format(name=NAMES[vendor.name], whose=whose), retry_after
    )


def rejection(vendor: Vendor, status: int, body: str, retry_after: str | None) -> VendorError:
    if status == 402 or NO_CREDIT.search(body):
        return failure(vendor, "no_credit")
    if status in (401, 403):
        return failure(vendor, "bad_key")
    if status in (408, 409, 429) or status >= 500:
        seconds = re.fullmatch(r"\d+(\.\d+)?", retry_after or "")
        cause: Cause = "rate_limited" if status == 429 else "unavailable"
        return failure(vendor, cause, float(seconds[0]) if seconds else None)
    hint = " Check the model's name and the base URL." if status == 404 else ""
    return VendorError("refused", f"{NAMES[vendor.name]} refused the request ({status}).{hint}")


def key_of(vendor: Vendor) -> str:
    """The key as a header's value. HTTP libraries quote a malformed one in their errors."""
    key = vendor.api_key.get_secret_value().strip() if vendor.api_key else ""
    if not (key.isascii() and key.isprintable()):
        raise failure(vendor, "bad_key")
    return key
