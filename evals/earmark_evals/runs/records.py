"""A run and its cases, as they are stored."""

from collections.abc import Sequence
from datetime import datetime
from statistics import median
from typing import Literal, NamedTuple, get_args

from pydantic import BaseModel

from earmark.events import AnswerSentence, Outcome, Source
from earmark.vendors import Cause
from earmark_evals.suites.goldens import Golden


class Check(BaseModel):
    name: str
    passed: bool
    reason: str = ""
    score: float | None = None
    """A judge's, from 0 to 1."""
    threshold: float | None = None
    """Set for a judge's metric. With no score, the judge failed."""


class Reply(BaseModel):
    """One call to the model."""

    text: str
    stopped_by: str | None = None
    """The rule of the sentence check that stopped it."""
    detail: str | None = None


class Given(BaseModel):
    """The answer that was given, and what it took."""

    outcome: Outcome
    message: str
    reason: str | None = None
    sentences: list[AnswerSentence] = []
    sources: list[Source] = []
    replies: list[Reply] = []
    grounding: list[str] = []
    """The ids of the passages that the model saw."""
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0
    first_sentence_seconds: float | None = None
    last_sentence_seconds: float | None = None

    @property
    def broke(self) -> bool:
        """Whether it failed for want of a whole reply, and not for what the reply said."""
        return self.outcome == "error" or self.reason in get_args(Cause)

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def spoken(self) -> str:
        return " ".join(sentence.spoken for sentence in self.sentences)


class Case(BaseModel):
    golden: Golden
    paper_hash: str
    given: Given
    checks: list[Check]
    evidence_rank: int | None = None
    """The place of the first source that is evidence, from 1."""
    dollars: float = 0
    """Spent in this run, on the answer and its judging."""

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def failures(self) -> list[Check]:
        return [check for check in self.checks if not check.passed]

    @property
    def why(self) -> str:
        return " ".join(f"{check.name}: {check.reason}" for check in self.failures)

    @property
    def breakage(self) -> str | None:
        """Why the answerer or the judge failed, if one did. It quotes no question or paper."""
        if self.given.broke:
            return self.given.message
        return next((c.reason for c in self.checks if c.threshold and c.score is None), None)


class Header(BaseModel):
    format: Literal[1] = 1
    id: str
    started: datetime
    suite: str
    size: int
    provider: str
    model: str | None
    judge: str | None
    prompt_hash: str | None
    rubric_hash: str | None = None
    version: str

    @property
    def answerer(self) -> str:
        return self.model or "keyless quoting"


class Tally(NamedTuple):
    kind: str
    cases: int
    passed: int
    declined: int
    cited: int
    """Answers that cite evidence."""
    cited_first: int


class Run(Header):
    cases: list[Case] = []

    @property
    def passed(self) -> int:
        return sum(case.passed for case in self.cases)

    @property
    def is_whole(self) -> bool:
        return len(self.cases) == self.size

    @property
    def succeeded(self) -> bool:
        return self.passed == self.size

    @property
    def dollars(self) -> float:
        return sum(case.dollars for case in self.cases)

    @property
    def first_sentence_seconds(self) -> float | None:
        """The median."""
        times = [t for case in self.cases if (t := case.given.first_sentence_seconds) is not None]
        return median(times) if times else None

    def tallies(self) -> list[Tally]:
        kinds = sorted({case.golden.kind for case in self.cases})
        return [_tally(kind, [c for c in self.cases if c.golden.kind == kind]) for kind in kinds]

    def in_common(self, other: "Run") -> int:
        return len({c.golden.key for c in self.cases} & {c.golden.key for c in other.cases})

    def regressions(self, before: "Run") -> list[Case]:
        """The cases that passed before and fail now."""
        passed = {case.golden.key for case in before.cases if case.passed}
        return [case for case in self.cases if not case.passed and case.golden.key in passed]

    def fixes(self, before: "Run") -> list[Case]:
        failed = {case.golden.key for case in before.cases if not case.passed}
        return [case for case in self.cases if case.passed and case.golden.key in failed]


def _tally(kind: str, cases: Sequence[Case]) -> Tally:
    return Tally(
        kind,
        cases=len(cases),
        passed=sum(case.passed for case in cases),
        declined=sum(case.given.outcome == "declined" for case in cases),
        cited=sum(case.evidence_rank is not None for case in cases),
        cited_first=sum(case.evidence_rank == 1 for case in cases),
    )
