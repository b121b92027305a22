"""`earmark ask`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from earmark.errors import EarmarkError

if TYPE_CHECKING:
    from earmark.events import Event

app = typer.Typer()


@app.command()
def ask(
    file: Annotated[Path, typer.Argument(help="A PDF, Markdown or text file.")],
    question: Annotated[str, typer.Argument(help="500 characters at most.")],
    at: Annotated[
        str | None,
        typer.Option(metavar="PHRASE", help='Words of the passage that "this" and "that" mean.'),
    ] = None,
    lang: Annotated[str, typer.Option(help="The answer's language: en or hinglish.")] = "en",
    as_json: Annotated[bool, typer.Option("--json", help="Print one Answer.")] = False,
) -> None:
    """Ask a paper one question.

    With a provider's key, each sentence is checked against the passages that it cites. With
    none, the paper is quoted. Exits with 1 if the outcome is `error`.
    """
    from dataclasses import replace

    from rich.console import Console

    from earmark.events import Answer
    from earmark.languages import language_named
    from earmark.providers.connect import connect
    from earmark.settings import Settings, load
    from earmark.vendors import default_text_vendor
    from earmark_answer import models
    from earmark_answer.asked import Asked
    from earmark_answer.index import PaperIndex
    from earmark_answer.pipeline import answer
    from earmark_ingest.files import read_files

    settings, asked = load(Settings), Asked(question, lang=language_named(lang))
    with Console(stderr=True).status("Reading the paper") as status:

        def show(scanned: int, total: int) -> None:
            status.update(f"Reading scanned page {scanned} of {total}")

        [read] = read_files([file], settings, show)
    if read.error:
        raise EarmarkError(f"{file}: {read.error}")
    paper = PaperIndex(read)
    if at is not None:
        passage_id, sentence_id = paper.place_of(at)
        asked = replace(asked, passage_id=passage_id, sentence_id=sentence_id)
    models.needed(settings)[0].ensure(settings.cache_dir)

    vendor = default_text_vendor(settings)
    events = answer(asked, paper, connect(vendor, settings) if vendor else None, settings)
    result = Answer.drain(events if as_json else _printed(events))
    if as_json:
        typer.echo(result.model_dump_json().encode())
    raise typer.Exit(int(result.outcome == "error"))


def _printed(events: Iterable["Event"]) -> Iterator["Event"]:
    """Each sentence as it passes, then Earmark's own line and the sources."""
    for event in events:
        if event.type == "sentence":
            _print(f"{event.text} [{', '.join(event.cites)}]")
        elif event.type == "done":
            if event.outcome != "answered":
                _print(event.message)
            for source in event.sources:
                _print(f"  [{source.id}] page {source.page}, {source.section}".rstrip(", "))
        yield event


def _print(line: str) -> None:
    """A paper's control characters would be commands to the terminal."""
    typer.echo("".join(c if c.isprintable() else " " for c in line).encode())
