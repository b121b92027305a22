"""Runs, as tables in a terminal."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from earmark_evals.runs.records import Case, Run

_MOST_ROWS = 60


def plain(text: object, style: str = "") -> Text:
    """Neither markup nor, as a paper's control characters would be, commands to the terminal."""
    return Text("".join(c if c.isprintable() else " " for c in str(text)), style)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    result = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in headings:
        result.add_column(heading, overflow="fold")
    for row in rows:
        result.add_row(*(cell if isinstance(cell, Text) else plain(cell) for cell in row))
    return result


def show_run(console: Console, run: Run) -> None:
    if len(run.cases) <= _MOST_ROWS:
        console.print(table(["", "Question", "Outcome", "Why it failed"], map(_row, run.cases)))
    headings = ["Kind", "Cases", "Passed", "Declined", "Cites evidence", "Cites it first"]
    console.print(table(headings, run.tallies()))
    judged = f"judged by {run.judge}" if run.judge else "not judged"
    line = f"{run.passed} of {run.size} passed: {run.suite}, {run.answerer}, {judged}."
    spent = f" Spent about ${run.dollars:.2f}." if run.dollars else ""
    console.print(plain(line + spent, "bold"), soft_wrap=True)


def show_comparison(console: Console, run: Run, before: Run) -> None:
    regressions = run.regressions(before)
    line = (
        f"Against {before.id}, of {run.in_common(before)} questions in both: "
        f"{len(regressions)} passed before and fail now, {len(run.fixes(before))} are fixed."
    )
    console.print(plain(line, "bold"), soft_wrap=True)
    for case in regressions:
        console.print(plain(f"  - {case.golden.question} {case.why}"), soft_wrap=True)


def show_runs(console: Console, runs: Iterable[Run]) -> None:
    rows = (
        (run.id, run.suite, run.answerer, run.judge or "", f"{run.passed}/{run.size}")
        for run in runs
    )
    console.print(table(["Run", "Suite", "Answerer", "Judge", "Passed"], rows))


def _row(case: Case) -> tuple[Text, str, str, str]:
    verdict = plain("pass", "green") if case.passed else plain("FAIL", "bold red")
    return verdict, case.golden.question, case.given.outcome, case.why
