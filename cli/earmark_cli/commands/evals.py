"""`earmark eval`."""

import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

if TYPE_CHECKING:
    from earmark_evals.runs.archive import Archive


class _RunByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = args and (args[0] in self.commands or args[0] == "--help")
        return super().parse_args(ctx, args if named else ["run", *args])


app = typer.Typer(
    name="eval",
    cls=_RunByDefault,
    rich_markup_mode=None,
    help="""Measure whether the answers are right.

    With no command it is `run`, so `earmark eval` alone asks about the bundled sample, and
    `earmark eval --pdf attention.pdf --against last` runs the main suite and lists what got worse.

    A RUN is a run's id or its beginning, `last`, its .jsonl file, or a .json file from --json.""",
)

RunName = Annotated[str, typer.Argument(metavar="[RUN]", help="An id, `last`, or a run's file.")]
Against = Annotated[
    str | None,
    typer.Option(metavar="RUN", help="List each question that passed in RUN and fails now."),
]


@app.command()
def run(
    suite: Annotated[
        str | None,
        typer.Argument(
            help="`sample` (the default), `attention` (the default with --pdf; else the paper is "
            "fetched from arXiv), a file of goldens, or a file like paper-qa.jsonl."
        ),
    ] = None,
    pdf: Annotated[
        Path | None, typer.Option("--pdf", "--paper", help="The paper: PDF, Markdown or text.")
    ] = None,
    against: Against = None,
    judge: Annotated[bool, typer.Option(help="Have a model judge, if there is a key.")] = True,
    spend_cap: Annotated[
        float | None, typer.Option(min=0, help="In US dollars, in place of EARMARK_EVAL_SPEND_CAP.")
    ] = None,
    reuse: Annotated[
        str | None,
        typer.Option(metavar="RUN", help="Keep RUN's answers and scores; pay only for the rest."),
    ] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Ask only the first so many.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the run, not tables.")] = False,
) -> None:
    """Ask a suite's questions and score the answers.

    Answers come from the provider that the server would use. Code checks each one, and a judge
    scores those that pass. The run and its HTML report are stored. Exits with 1 if any case fails.
    """
    from rich.console import Console
    from rich.progress import track

    from earmark.settings import Settings, load
    from earmark_evals.evaluation import Evaluation
    from earmark_evals.runs import confident, terminal
    from earmark_evals.runs.archive import Archive
    from earmark_evals.runs.records import Run
    from earmark_evals.runs.report import write_report
    from earmark_evals.settings import EvalSettings
    from earmark_evals.suites.loading import load_suite

    settings, evals = load(Settings), load(EvalSettings)
    if spend_cap is not None:
        evals = evals.model_copy(update={"eval_spend_cap": spend_cap})
    archive, aside = Archive.of(settings, evals), Console(stderr=True)
    loaded = load_suite(suite, pdf, settings, limit)
    before = archive.find(against, loaded.name) if against else None
    evaluation = Evaluation(loaded, settings, evals, judged=judge)
    if reuse:
        evaluation.reuse(archive.find(reuse, loaded.name))
    if evaluation.warning:
        typer.echo(f"Warning: {evaluation.warning}", err=True)

    header = evaluation.header
    typer.echo(f"Run {header.id}", err=True)
    cases = track(evaluation.cases(archive), "Asking", header.size, console=aside, transient=True)
    result = Run(**dict(header), cases=list(cases))
    if as_json:
        typer.echo(result.model_dump_json().encode())
    else:
        terminal.show_run(Console(), result)
    if before:
        terminal.show_comparison(aside if as_json else Console(), result, before)
    typer.echo(f"Report: {write_report(archive, result, before)}", err=True)
    if evals.confident_api_key:
        link = confident.upload(result, evals.confident_base_url, evals.confident_api_key)
        aside.print(terminal.plain(f"Uploaded to Confident AI. {link or ''}"), soft_wrap=True)
    raise typer.Exit(int(not result.succeeded))


@app.command()
def runs() -> None:
    """List the stored runs, oldest first."""
    from rich.console import Console

    from earmark_evals.runs.terminal import show_runs

    archive = _archive()
    show_runs(Console(), (archive.load(header.id) for header in archive.headers()))


@app.command()
def compare(
    before: Annotated[str, typer.Argument(metavar="BEFORE", help="The earlier run.")],
    name: RunName = "last",
) -> None:
    """List what got worse between two stored runs.

    Exits with 1 if a question passed in BEFORE and fails in RUN, or if they cannot be compared.
    """
    from rich.console import Console

    from earmark.errors import EarmarkError
    from earmark_evals.runs.archive import require_whole
    from earmark_evals.runs.terminal import show_comparison

    archive = _archive()
    earlier = archive.find(before)
    later = archive.find(name, earlier.suite)
    require_whole(earlier)
    require_whole(later)
    if later.id == earlier.id:
        raise EarmarkError(f"Both runs are {later.id}. Name an earlier one as BEFORE.")
    if not later.in_common(earlier):
        raise EarmarkError(f"The runs {earlier.id} and {later.id} have no question in common.")
    show_comparison(Console(), later, earlier)
    raise typer.Exit(int(bool(later.regressions(earlier))))


@app.command()
def report(
    name: RunName = "last",
    against: Against = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="By default, beside the run.")
    ] = None,
) -> None:
    """Write a run's HTML report, with trends."""
    from earmark_evals.runs.report import write_report

    archive = _archive()
    chosen = archive.find(name)
    before = archive.find(against) if against else archive.baseline(chosen)
    typer.echo(write_report(archive, chosen, before, output))


@app.command()
def baseline(name: RunName = "last") -> None:
    """Choose the run that the schedule compares with."""
    archive = _archive()
    chosen = archive.find(name)
    archive.set_baseline(chosen)
    typer.echo(f"{chosen.id} is the baseline for {chosen.suite} on {chosen.provider}.")


@app.command()
def schedule(
    once: Annotated[
        bool, typer.Option("--once", help="One round now; exit 1 on an alert.")
    ] = False,
) -> None:
    """Run the canary and the suite on a schedule.

    At each EARMARK_EVAL_CRON (UTC) it asks a question through EARMARK_EVAL_GATEWAY_URL, runs
    EARMARK_EVAL_SUITE, compares it with its baseline, and tells EARMARK_EVAL_WEBHOOK_URL what went
    wrong. It ignores the server's keys: until it has EARMARK_EVAL_PROVIDER and
    EARMARK_EVAL_API_KEY, it runs with no key.
    """
    from earmark import logs, telemetry
    from earmark.settings import Settings, load
    from earmark_evals.scheduled import job
    from earmark_evals.settings import EvalSettings

    settings, evals = load(Settings), load(EvalSettings)
    logs.start("evals")
    telemetry.start("evals")
    # A container's first process ignores a signal that it has no handler for.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    if once:
        raise typer.Exit(int(not job.run_once(settings, evals)))
    job.run_for_ever(settings, evals)


@app.command()
def flagged() -> None:
    """List the answers that listeners flagged."""
    from rich.console import Console

    from earmark.settings import Settings, load
    from earmark_evals.runs.terminal import table
    from earmark_evals.suites.flagged import flagged_questions

    rows = ((q.id, q.text, q.outcome, q.flag) for q in flagged_questions(load(Settings)))
    listing = table(["Id", "Question", "Outcome", "The listener's note"], rows)
    listing.columns[0].no_wrap = True
    Console().print(listing)


@app.command()
def draft(
    question_id: Annotated[str, typer.Argument(metavar="ID", help="From `earmark eval flagged`.")],
) -> None:
    """Print a draft golden for a flagged answer.

    Append it to a file, write its expected_output, put a phrase of the right passage in its
    evidence, and run that file.
    """
    from earmark.settings import Settings, load
    from earmark_evals.suites import flagged

    golden = flagged.draft(load(Settings), question_id)
    typer.echo(golden.model_dump_json(exclude_unset=True).encode())


def _archive() -> "Archive":
    from earmark.settings import Settings, load
    from earmark_evals.runs.archive import Archive
    from earmark_evals.settings import EvalSettings

    return Archive.of(load(Settings), load(EvalSettings))
