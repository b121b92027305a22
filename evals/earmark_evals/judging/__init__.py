"""The judge: DeepEval's metrics, on any of Earmark's text providers."""

import logging
import os
from collections.abc import MutableMapping
from contextlib import redirect_stdout
from importlib.util import find_spec
from typing import TYPE_CHECKING

from earmark.errors import EarmarkError
from earmark.providers.base import TextProvider

if TYPE_CHECKING:
    from earmark_evals.judging.judge import Judge

_QUIET = {
    "DEEPEVAL_TELEMETRY_OPT_OUT": "1",
    "DEEPEVAL_DISABLE_DOTENV": "1",
    "DEEPEVAL_DISABLE_LEGACY_KEYFILE": "1",
    "DEEPEVAL_FILE_SYSTEM": "READ_ONLY",
}


def open_judge(provider: TextProvider) -> "Judge":
    if find_spec("deepeval") is None:
        raise EarmarkError(
            "The judge needs DeepEval. Install Earmark with its `evals` extra (in a checkout: "
            "pip install '.[evals]'), or pass --no-judge for the code checks alone."
        )
    quieten(os.environ)
    # It prints and logs that it is read-only, which is as it should be.
    logging.getLogger("deepeval").handlers = [logging.NullHandler()]
    logging.getLogger("deepeval").propagate = False
    with redirect_stdout(None):
        from earmark_evals.judging.judge import Judge

    return Judge(provider)


def quieten(environment: MutableMapping[str, str]) -> None:
    """DeepEval reads these from its import to its exit, so the opt-out is never unset."""
    environment.update(_QUIET)
    for name in environment.keys() - _QUIET.keys():
        # It would report to any account that these name.
        if name.startswith(("DEEPEVAL_", "CONFIDENT_")):
            del environment[name]
