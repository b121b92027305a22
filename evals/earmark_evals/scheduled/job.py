"""A round is the canary and then the suite, compared with its baseline."""

import logging
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NoReturn

from croniter import CroniterError, croniter

from earmark.errors import EarmarkError
from earmark.settings import Settings
from earmark_evals.causes import cause_of
from earmark_evals.evaluation import Evaluation
from earmark_evals.runs.archive import Archive
from earmark_evals.runs.confident import upload
from earmark_evals.runs.records import Run
from earmark_evals.runs.report import write_report
from earmark_evals.scheduled.alerts import Alert, Regression, tell
from earmark_evals.scheduled.canary import check_gateway
from earmark_evals.settings import EvalSettings, for_the_schedule
from earmark_evals.suites.loading import load_suite

log = logging.getLogger(__name__)


def run_for_ever(settings: Settings, evals: EvalSettings) -> NoReturn:
    while True:
        due = next_time(evals.eval_cron, datetime.now(UTC))
        log.info("The next round is at %s", due.isoformat())
        # In short naps, as a long one would overrun by any time that the machine slept.
        while (left := due.timestamp() - time.time()) > 0:
            time.sleep(min(left, 60))
        run_once(settings, evals)


def next_time(cron: str, after: datetime) -> datetime:
    try:
        due: datetime = croniter(cron, after).get_next(datetime)
    except CroniterError:
        raise EarmarkError("EARMARK_EVAL_CRON is not a cron schedule, such as 0 3 * * *.") from None
    return due


def run_once(settings: Settings, evals: EvalSettings) -> bool:
    """Whether all was well."""
    well = True
    for step in (_canary, _suite):
        for alert in step(settings, evals):
            tell(alert, evals.eval_webhook_url)
            well = False
    return well


def _canary(settings: Settings, evals: EvalSettings) -> Iterator[Alert]:
    if evals.eval_gateway_url:
        try:
            check_gateway(evals.eval_gateway_url, settings, evals)
        except Exception as error:
            yield Alert(kind="canary", text=f"Earmark's canary failed. {cause_of(error)}")


def _suite(settings: Settings, evals: EvalSettings) -> Iterator[Alert]:
    try:
        archive = Archive.of(settings, evals)
        run = _run(archive, for_the_schedule(settings, evals), evals)
        yield from _compared(archive, run)
    except Exception as error:
        yield Alert(kind="could_not_run", text=f"Earmark's evals could not run. {cause_of(error)}")
        return
    if evals.confident_api_key:
        try:
            upload(run, evals.confident_base_url, evals.confident_api_key)
        except EarmarkError as error:
            yield Alert(kind="upload", text=str(error), run=run.id)


def _run(archive: Archive, settings: Settings, evals: EvalSettings) -> Run:
    evaluation = Evaluation(load_suite(evals.eval_suite, evals.eval_pdf, settings), settings, evals)
    if evaluation.warning:
        log.warning("%s", evaluation.warning)
    run = Run(**dict(evaluation.header), cases=list(evaluation.cases(archive)))
    log.info("Run %s: %d of %d passed", run.id, run.passed, run.size)
    return run


def _compared(archive: Archive, run: Run) -> Iterator[Alert]:
    baseline = archive.baseline(run)
    write_report(archive, run, baseline)
    if broken := [case.breakage for case in run.cases if case.breakage]:
        text = f"Earmark's evals could not run {len(broken)} of {run.size} questions."
        yield Alert(kind="could_not_run", text=f"{text} {broken[0]}", run=run.id)
    elif baseline is None:
        archive.set_baseline(run)
    if baseline and (worse := [case for case in run.regressions(baseline) if not case.breakage]):
        yield Alert(
            kind="regression",
            text=f"Earmark's evals: {len(worse)} of {run.size} passed before and fail in {run.id}.",
            run=run.id,
            baseline=baseline.id,
            regressions=[Regression(question=c.golden.question, why=c.why) for c in worse],
        )
