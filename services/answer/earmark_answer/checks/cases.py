"""The sentence check over JSON Lines."""

import codecs
import os
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from queue import Queue
from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints, ValidationError

from earmark.languages import Lang
from earmark_answer.checks.evidence import Evidence
from earmark_answer.checks.failure import Rule
from earmark_answer.checks.sentence import check_sentence


class Case(BaseModel):
    claim: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=5000)]
    evidence: list[str]
    question: str | None = None
    lang: Lang | None = None


class Verdict(BaseModel):
    supported: bool
    reason: str
    rule: Rule | Literal["unreadable"] | None = None


def judge(case: Case, cache_dir: Path) -> Verdict:
    evidence = Evidence(case.evidence, case.question or "")
    if failure := check_sentence(case.claim, evidence, case.lang or "en", cache_dir):
        return Verdict(supported=False, reason=failure.detail, rule=failure.rule)
    return Verdict(supported=True, reason="No check failed.")


def verdicts(lines: Iterable[bytes], cache_dir: Path) -> Iterator[Verdict]:
    """One for each line that is not blank, in order, as soon as it is known, on every core."""
    cores = os.cpu_count() or 1
    coming: Queue[Future[Verdict] | None] = Queue(4 * cores)

    def hand_out() -> None:
        try:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    coming.put(pool.submit(_verdict, number, line, cache_dir))
        finally:
            coming.put(None)

    with ThreadPoolExecutor(cores) as pool:
        threading.Thread(target=hand_out, daemon=True).start()
        while verdict := coming.get():
            yield verdict.result()


def _verdict(number: int, line: bytes, cache_dir: Path) -> Verdict:
    try:
        case = Case.model_validate_json(line.removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([f"Line {number}", *map(str, first["loc"][:1]), first["msg"]])
        return Verdict(supported=False, reason=cause, rule="unreadable")
    return judge(case, cache_dir)
