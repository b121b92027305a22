"""`earmark script`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from earmark.paper import Paper

app = typer.Typer()


@app.command()
def script(
    files: Annotated[list[Path], typer.Argument(help="PDF, Markdown or text files.")],
    as_json: Annotated[bool, typer.Option("--json", help="One Paper a line, in order.")] = False,
) -> None:
    """Print what would be read aloud."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from earmark.settings import Settings, load
    from earmark_ingest.files import read_files

    settings, console, failed = load(Settings), Console(stderr=True), False
    with Progress(
        *Progress.get_default_columns()[:2],
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as progress:
        papers = progress.add_task("Papers", total=len(files))
        pages = progress.add_task("Scanned pages", visible=False)

        def show(scanned: int, total: int) -> None:
            progress.update(pages, completed=scanned, total=total, visible=scanned < total)

        for path, paper in zip(files, read_files(files, settings, show), strict=True):
            progress.advance(papers)
            progress.stop()
            failed |= paper.status == "failed"
            for message in [paper.error] if paper.error else (n.message for n in paper.notices):
                print(f"earmark: {path}: {message}", file=sys.stderr)
            for text in [paper.model_dump_json()] if as_json else _paragraphs(paper):
                typer.echo(text.encode())
            progress.start()
    raise typer.Exit(int(failed))


def _paragraphs(paper: "Paper") -> Iterator[str]:
    for passage in paper.passages:
        if passage.narrated:
            yield " ".join(sentence.spoken for sentence in passage.sentences) + "\n"
