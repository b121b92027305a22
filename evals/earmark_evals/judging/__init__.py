"""The judge: DeepEval's metrics, on any of Earmark's text providers."""

import logging
import os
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
    # DeepEval reads these from its import to its exit, and would report to any account they name.
    for name in [name for name in os.environ if name.startswith(("DEEPEVAL_", "CONFIDENT_"))]:
        del os.environ[name]
    os.environ.update(_QUIET)
    # It prints and logs that it is read-only, which is as it should be.
    logging.getLogger("deepeval").handlers = [logging.NullHandler()]
    logging.getLogger("deepeval").propagate = False
    with redirect_stdout(None):
        from earmark_evals.judging.judge import Judge

    return Judge(provider)
