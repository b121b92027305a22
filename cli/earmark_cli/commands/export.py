"""`earmark export`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from earmark.errors import EarmarkError

if TYPE_CHECKING:
    from earmark.settings import Settings
    from earmark.voices import Voice
    from earmark_speech.export.book import BookFormat
    from earmark_speech.export.to_file import FileExport
    from earmark_speech.speaking import Speaker

app = typer.Typer()

_FORMATS: "dict[str, BookFormat]" = {".m4b": "m4b", ".mp3": "mp3"}


@app.command()
def export(
    file: Annotated[Path, typer.Argument(help="A PDF, Markdown or text file.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="An .m4b or .mp3 file to write.")],
    voice: Annotated[
        str | None, typer.Option(help="Such as ljspeech, john or cori; with a Sarvam key, shubh.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before paying.")] = False,
) -> None:
    """Make an audiobook with chapters. An export that was stopped carries on where it was."""
    if output.suffix.lower() not in _FORMATS:
        raise EarmarkError("The output's name must end in .m4b or .mp3.")
    if output.is_dir() or not output.parent.is_dir():
        raise EarmarkError(f"{output} must be a file in a folder that exists.")

    from earmark.settings import Settings, load
    from earmark_ingest.files import read_files
    from earmark_speech.export.to_file import FileExport

    settings = load(Settings)
    narrator = _choose(voice, settings)
    (paper,) = read_files([file], settings, lambda *_: None)
    if paper.error:
        raise EarmarkError(f"{file}: {paper.error}")
    for notice in paper.notices:
        print(f"earmark: {file}: {notice.message}", file=sys.stderr)
    job = FileExport(paper, narrator, _FORMATS[output.suffix.lower()], output)
    if narrator.provider != "local":
        _agree_to_pay(job, ask=sys.stdin.isatty() and not yes)
    try:
        _run(job, _speaker(narrator, settings))
    except OSError as error:
        raise EarmarkError(f"{output} could not be written: {error.strerror}.") from None
    print(output)


def _choose(wanted: str | None, settings: "Settings") -> "Voice":
    from earmark.voices import voices_of

    offered = {v.id: v for v in voices_of(settings.default_speech_provider) + voices_of("local")}
    if wanted and wanted not in offered:
        raise EarmarkError(f"There is no voice {wanted}. Choose from {', '.join(offered)}.")
    return offered[wanted or next(iter(offered))]


def _agree_to_pay(job: "FileExport", *, ask: bool) -> None:
    characters = job.unmade_characters()
    price = f"about {job.voice.rupees(characters):.2f} rupees"
    print(f"Sarvam will speak {characters:,} characters, for {price}.", file=sys.stderr)
    if ask:
        typer.confirm("Go on?", abort=True, err=True)


def _speaker(voice: "Voice", settings: "Settings") -> "Speaker":
    from earmark.providers.limiter import ALONE
    from earmark.vendors import operator_vendor
    from earmark_speech.speaking import hosted_speaker, local_speaker

    if voice.provider == "local":
        return local_speaker(voice, settings)
    return hosted_speaker(voice, "en", operator_vendor(settings, voice.provider), settings, ALONE)


def _run(job: "FileExport", speaker: "Speaker") -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal) as progress:
        sentences = progress.add_task("Sentences", total=len(job.script))
        job.run(speaker, lambda: progress.advance(sentences))
