"""The sentence check on labelled claims: `python -m benchmarks.answers.sentences DATA_FOLDER`.

Each set is halved, with claims that share a question or an abstract kept together. The check's
thresholds were fitted on one half.
"""

import hashlib
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from earmark.settings import Settings
from earmark_answer.checks.cases import Case, judge


class Labelled(Case):
    source: str
    label: str
    supported: bool


def cases(data: Path, fitted: bool) -> Iterator[Labelled]:
    for number, line in enumerate((data / "answer-sentences.jsonl").read_bytes().splitlines()):
        if (number % 2 == 0) == fitted:
            yield Labelled.model_validate_json(line)
    for line in (data / "grounding.jsonl").read_bytes().splitlines():
        case = Labelled.model_validate_json(line)
        group = hashlib.sha256((case.question or case.evidence[0]).encode()).digest()[0]
        if (group % 2 == 0) == fitted:
            yield case


def main(
    data: Path, fitted: Annotated[bool, typer.Option(help="Score the fitted half.")] = False
) -> None:
    cache_dir = Settings().cache_dir
    right: dict[tuple[str, str], list[bool]] = defaultdict(list)
    seconds: dict[str, list[float]] = defaultdict(list)
    for case in cases(data, fitted):
        started = time.process_time()
        is_right = judge(case, cache_dir).supported == case.supported
        right[case.source, "kept" if case.supported else "stopped"].append(is_right)
        if case.supported:
            seconds[case.source].append(time.process_time() - started)
        else:
            right[case.source, f"stopped: {case.label}"].append(is_right)
    for (source, name), marks in sorted(right.items()):
        print(f"{source:18}{name:32}{sum(marks):4} of {len(marks):<5}{statistics.mean(marks):.1%}")
    for source, times in seconds.items():
        print(f"{source:18}median CPU on a true claim: {1000 * statistics.median(times):.0f} ms")


if __name__ == "__main__":
    typer.run(main)
