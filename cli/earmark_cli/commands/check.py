"""`earmark check`."""

from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def check(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(help="JSON Lines; standard input by default.", show_default=False),
    ] = "-",  # type: ignore[assignment]
) -> None:
    """Check sentences against their evidence, as answers are checked.

    Each line in is {"claim": text, "evidence": [text], "question"?: text, "lang"?: "en" or
    "hinglish"}. Each line out, in the same order, is {"supported", "reason", "rule"}. A line that
    cannot be read is reported as unsupported, and the command then exits with 1.
    """
    from earmark.settings import Settings, load
    from earmark_answer.checks.cases import verdicts

    unreadable = False
    for verdict in verdicts(file, load(Settings).cache_dir):
        typer.echo(verdict.model_dump_json().encode())
        if verdict.rule == "unreadable":
            typer.echo(f"earmark: {verdict.reason}", err=True)
            unreadable = True
    raise typer.Exit(int(unreadable))
