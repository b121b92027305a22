"""One question through the live gateway, its queues and its workers."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import httpx

from earmark.errors import EarmarkError
from earmark.events import Answer
from earmark.figures import figures_in
from earmark.paper import Paper
from earmark.settings import Settings
from earmark_evals.settings import EvalSettings

log = logging.getLogger(__name__)

# Plain prose, so that no model is paid to clean it.
_PAPER = """\
# The Canary Survey

## Method

We counted the canaries of one island in spring. The survey found 412 canaries.

## Discussion

Most of them nested in the laurel forest. We did not count in winter.
"""
_QUESTION, _FIGURE = "How many canaries did the survey find?", 412
_COMMAND = "Pause."
_READING_SECONDS = 120


def check_gateway(url: str, settings: Settings, evals: EvalSettings) -> None:
    """Raises `EarmarkError` with what is wrong.

    A gateway with a key pays for each answer. So until the job is given a key too, it says a
    command there, which takes the same path and calls no model.
    """
    try:
        with httpx.Client(base_url=url, headers=_headers(settings, evals), timeout=90) as gateway:
            gateway.get("/readyz").raise_for_status()
            if settings.accounts == "off" or evals.eval_token:
                choices = gateway.get("/api/choices").raise_for_status().json()
                may_ask = evals.eval_api_key or choices["text_provider"] == "local"
                with _uploaded(gateway) as path:
                    (_ask_question if may_ask else _say_command)(gateway, path)
            else:
                log.warning("The canary asks no question until EARMARK_EVAL_TOKEN is set")
    except httpx.HTTPStatusError as error:
        request, status = error.request, error.response.status_code
        raise EarmarkError(f"{request.method} {request.url.path} gave {status}.") from None
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, KeyError) as error:
        raise EarmarkError(f"The gateway gave no usable reply ({type(error).__name__}).") from None


def _headers(settings: Settings, evals: EvalSettings) -> dict[str, str]:
    headers = {}
    if settings.public_url:
        # The gateway refuses every other name, such as its own on a private network.
        headers["Host"] = httpx.URL(settings.public_url).netloc.decode()
    if evals.eval_token:
        headers["Authorization"] = f"Bearer {evals.eval_token.get_secret_value()}"
    return headers


@contextmanager
def _uploaded(gateway: httpx.Client) -> Iterator[str]:
    accepted = gateway.post("/api/papers", files={"file": ("canary.md", _PAPER.encode())})
    path = f"/api/papers/{accepted.raise_for_status().json()['id']}"
    try:
        _wait_until_read(gateway, path)
        yield path
    finally:
        with suppress(httpx.HTTPError):
            gateway.delete(path)


def _wait_until_read(gateway: httpx.Client, path: str) -> None:
    deadline = time.monotonic() + _READING_SECONDS
    while time.monotonic() < deadline:
        paper = Paper.model_validate_json(gateway.get(path).raise_for_status().content)
        if paper.status == "ready":
            return
        if paper.status == "failed":
            raise EarmarkError(f"The canary's paper could not be read. {paper.error}")
        time.sleep(0.25)
    raise EarmarkError(f"The canary's paper was not read within {_READING_SECONDS} seconds.")


def _ask_question(gateway: httpx.Client, path: str) -> None:
    answer = _answer(gateway, path, _QUESTION, "answered", "quoted")
    said = " ".join(sentence.text for sentence in answer.sentences)
    if not any(figure.value == _FIGURE for figure in figures_in(said)):
        raise EarmarkError("The canary's answer lacks the figure that was asked for.")


def _say_command(gateway: httpx.Client, path: str) -> None:
    _answer(gateway, path, _COMMAND, "command")


def _answer(gateway: httpx.Client, path: str, question: str, *outcomes: str) -> Answer:
    response = gateway.post(f"{path}/questions", json={"question": question, "speak": False})
    answer = Answer.model_validate_json(response.raise_for_status().content)
    if answer.outcome not in outcomes:
        raise EarmarkError(f"The canary's question ended as {answer.outcome}. {answer.message}")
    return answer
