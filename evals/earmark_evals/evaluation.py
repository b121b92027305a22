"""One run of a suite: ask, check, judge, and save each step as it ends."""

import secrets
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.metadata import version

from earmark.errors import EarmarkError
from earmark.languages import LANGUAGES
from earmark.providers.connect import connect
from earmark.settings import Settings
from earmark.vendors import Vendor, default_text_vendor
from earmark_answer.prompt import prompt_hash
from earmark_evals.answering import ask, warm
from earmark_evals.checks import evidence_rank, run_checks
from earmark_evals.judging import open_judge, rubric
from earmark_evals.runs.archive import Archive
from earmark_evals.runs.records import Case, Check, Header, Run
from earmark_evals.settings import EvalSettings, family, judge_vendor
from earmark_evals.spending import Budget, Metered
from earmark_evals.suites.loading import Suite
from earmark_evals.suites.tasks import Task

_JUDGE_STALL_SECONDS = 120
_UNJUDGED = [
    Check(name=name, passed=False, reason="The run ended before it was judged.", threshold=needed)
    for name, needed in rubric.THRESHOLDS.items()
]


class Evaluation:
    """Making one fails on whatever can be known to fail, before anything is spent."""

    def __init__(
        self, suite: Suite, settings: Settings, evals: EvalSettings, *, judged: bool = True
    ) -> None:
        self._suite, self._settings = suite, settings
        self._budget = Budget(evals.eval_spend_cap, evals.eval_prices)
        answerer = default_text_vendor(settings)
        judge = judge_vendor(settings, evals) if judged and not suite.evidence_only else None
        patient = settings.model_copy(update={"stall_seconds": _JUDGE_STALL_SECONDS})
        self._provider = self._metered(answerer, settings) if answerer else None
        self._judge = open_judge(self._metered(judge, patient)) if judge else None
        self._reused: dict[tuple[str, str], Case] = {}
        self._same_judging = False
        self.header = _header(suite, answerer, judge)
        self.warning = _same_family_warning(answerer, judge)

    def reuse(self, earlier: Run) -> None:
        """Take the answers and scores that a run paid for, while what they rest on is the same."""
        ours = self.header
        if (earlier.model, earlier.prompt_hash) != (ours.model, ours.prompt_hash):
            raise EarmarkError(f"The run {earlier.id} had another model or prompt.")
        answered = (case for case in earlier.cases if not case.given.broke)
        self._reused = {(case.golden.key, case.paper_hash): case for case in answered}
        self._same_judging = (earlier.judge, earlier.rubric_hash) == (ours.judge, ours.rubric_hash)

    def cases(self, archive: Archive) -> Iterator[Case]:
        warm(self._settings)
        archive.begin(self.header)
        # At once, so that this run holds all that was paid for however early it is interrupted.
        for task in filter(self._earlier, self._suite.tasks):
            archive.save(self.header, next(self._steps(task)))
        for task in self._suite.tasks:
            spent_before = self._budget.spent
            for case in self._steps(task):
                case.dollars = self._budget.spent - spent_before
                archive.save(self.header, case)
            yield case

    def _steps(self, task: Task) -> Iterator[Case]:
        """The case once it is answered and, if it is worth paying to judge, once more after."""
        earlier = self._earlier(task)
        given = earlier.given if earlier else ask(task, self._provider, self._settings)
        checks = run_checks(task, given, evidence_only=self._suite.evidence_only)
        case = Case(
            golden=task.golden,
            paper_hash=task.paper_hash,
            given=given,
            checks=checks,
            evidence_rank=evidence_rank(task, given),
        )
        if self._judge and case.passed and given.sentences:
            if not (scores := self._earlier_scores(task)):
                yield case.model_copy(update={"checks": checks + _UNJUDGED})
                scores = self._judge.score(task, given)
            case.checks += scores
        yield case

    def _earlier(self, task: Task) -> Case | None:
        return self._reused.get((task.golden.key, task.paper_hash))

    def _earlier_scores(self, task: Task) -> list[Check]:
        earlier = self._earlier(task)
        if (
            earlier
            and self._same_judging
            and earlier.golden == task.golden
            and not earlier.breakage
        ):
            return [check for check in earlier.checks if check.threshold]
        return []

    def _metered(self, vendor: Vendor, settings: Settings) -> Metered:
        return Metered(connect(vendor, settings, urgent=False), self._budget)


def _header(suite: Suite, answerer: Vendor | None, judge: Vendor | None) -> Header:
    now = datetime.now(UTC)
    return Header(
        id=f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}",
        started=now,
        suite=suite.name,
        size=len(suite.tasks),
        provider=answerer.name if answerer else "local",
        model=answerer.model if answerer else None,
        judge=judge.model if judge else None,
        prompt_hash="+".join(map(prompt_hash, LANGUAGES)) if answerer else None,
        rubric_hash=rubric.HASH if judge else None,
        version=version("earmark"),
    )


def _same_family_warning(answerer: Vendor | None, judge: Vendor | None) -> str | None:
    if not (answerer and judge and family(answerer.model) == family(judge.model)):
        return None
    return (
        f"The judge, {judge.model}, is of the same family as the answerer, and may favour its "
        "answers. Choose another with EARMARK_JUDGE_PROVIDER."
    )
