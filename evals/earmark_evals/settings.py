"""The evals' own settings, and the vendors that follow from them."""

import re
from pathlib import Path

from pydantic import NonNegativeFloat, SecretStr

from earmark.errors import EarmarkError
from earmark.settings import FromEnvironment, Settings, TextProviderName
from earmark.vendors import Vendor, VendorName, default_text_vendor, operator_vendor

_KEY_FIELDS: dict[VendorName, str] = {
    "claude": "anthropic_api_key",
    "openai": "openai_api_key",
    "sarvam": "sarvam_api_key",
}
"""In the order in which they are preferred as judges. Sarvam's replies may be capped."""


class EvalSettings(FromEnvironment):
    eval_dir: Path | None = None
    eval_spend_cap: NonNegativeFloat = 5
    eval_prices: dict[str, tuple[NonNegativeFloat, NonNegativeFloat]] = {}  # noqa: RUF012

    judge_provider: VendorName | None = None
    judge_model: str | None = None
    judge_api_key: SecretStr | None = None
    judge_base_url: str | None = None
    confident_api_key: SecretStr | None = None
    confident_base_url: str = "https://api.confident-ai.com"

    eval_cron: str = "0 3 * * *"
    eval_suite: str | None = None
    eval_pdf: Path | None = None
    eval_provider: TextProviderName | None = None
    eval_api_key: SecretStr | None = None
    eval_gateway_url: str | None = None
    eval_token: SecretStr | None = None
    eval_webhook_url: SecretStr | None = None


def family(model: str) -> str:
    """`claude` for claude-sonnet-5-6 and anthropic/claude-haiku-5-5 alike."""
    letters = re.match(r"[a-z]*", model.lower().rpartition("/")[2])
    name = letters[0] if letters else ""
    return "gpt" if name in ("o", "chatgpt") else name


def judge_vendor(settings: Settings, evals: EvalSettings) -> Vendor | None:
    """The one named, else one with a key and of another family than the answerer, else its own."""
    if evals.judge_provider:
        return _named_judge(operator_vendor(settings, evals.judge_provider), evals)
    if evals.judge_model or evals.judge_api_key or evals.judge_base_url:
        raise EarmarkError("Set EARMARK_JUDGE_PROVIDER too: claude, openai or sarvam.")
    answerer = default_text_vendor(settings)
    if answerer is None:
        # Whoever chose to answer with no key does not expect a bill.
        return None
    vendors = [operator_vendor(settings, name) for name in _KEY_FIELDS]
    usable = (vendor for vendor in vendors if vendor.api_key and vendor.model)
    return next((v for v in usable if family(v.model) != family(answerer.model)), answerer)


def _named_judge(operators: Vendor, evals: EvalSettings) -> Vendor:
    # The operator's key is never sent to an address that was set only for the judge.
    key = evals.judge_api_key or (None if evals.judge_base_url else operators.api_key)
    model = evals.judge_model or operators.model
    if not model:
        raise EarmarkError("The judge openai needs EARMARK_JUDGE_MODEL.")
    if not key and operators.name != "openai":
        raise EarmarkError(f"The judge {operators.name} needs EARMARK_JUDGE_API_KEY.")
    return Vendor(operators.name, evals.judge_base_url or operators.base_url, key, model)


def for_the_schedule(settings: Settings, evals: EvalSettings) -> Settings:
    """Without the operator's keys: the job spends only on a key that it was given."""
    provider = evals.eval_provider or "local"
    keys: dict[str, SecretStr | None] = dict.fromkeys(_KEY_FIELDS.values())
    if provider == "local":
        if evals.eval_api_key:
            raise EarmarkError("Set EARMARK_EVAL_PROVIDER to say whose key the job has.")
    elif provider == "openai" and not settings.openai_model:
        raise EarmarkError("The provider openai needs EARMARK_OPENAI_MODEL.")
    elif provider != "openai" and not evals.eval_api_key:
        raise EarmarkError(f"The provider {provider} needs EARMARK_EVAL_API_KEY.")
    else:
        keys[_KEY_FIELDS[provider]] = evals.eval_api_key
    return settings.model_copy(update={**keys, "text_provider": provider})
