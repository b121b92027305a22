"""Telling the operator: in the log, and through a webhook if one is set."""

import logging
from typing import Literal

import httpx
from pydantic import BaseModel, SecretStr
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

log = logging.getLogger(__name__)


class Regression(BaseModel):
    question: str
    why: str


class Alert(BaseModel):
    kind: Literal["regression", "could_not_run", "canary", "upload"]
    text: str
    """What a chat service shows. It holds no question, which could be read as markup there."""
    run: str | None = None
    baseline: str | None = None
    regressions: list[Regression] = []


def tell(alert: Alert, webhook: SecretStr | None) -> None:
    log.error("%s", alert.text)
    if webhook:
        try:
            _post(webhook, alert)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            log.error("The webhook did not take the alert: %s", error)


@retry(
    retry=retry_if_exception_type(httpx.HTTPError),
    stop=stop_after_attempt(3),
    wait=wait_exponential(),
    reraise=True,
)
def _post(webhook: SecretStr, alert: Alert) -> None:
    httpx.post(webhook.get_secret_value(), json=alert.model_dump(), timeout=15).raise_for_status()
