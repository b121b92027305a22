"""A failure as a line for a case or an alert, which may be logged and sent to a webhook."""

import logging

from earmark.errors import EarmarkError
from earmark.telemetry.failures import summary
from earmark_evals.suites.goldens import GoldenError

log = logging.getLogger(__name__)


def cause_of(error: Exception) -> str:
    """One that nobody foresaw is logged too, with its stack."""
    if isinstance(error, GoldenError):
        return "A golden is invalid or no longer fits its paper. `earmark eval run` says which."
    if isinstance(error, EarmarkError):
        return str(error)
    log.error("The evals met an unexpected failure", exc_info=error)
    return summary(error)
