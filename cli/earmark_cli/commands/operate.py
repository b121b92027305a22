"""Looking after a hosted Earmark."""

import json
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def queues(
    as_json: Annotated[bool, typer.Option("--json", help="One object a line.")] = False,
) -> None:
    """Show each queue's workers, depth and wait (for hosting)."""
    from earmark.backlog import backlogs
    from earmark.runtime import Runtime
    from earmark.settings import Settings, load

    rows = backlogs(Runtime(load(Settings)))
    if as_json:
        print(*(json.dumps(row._asdict()) for row in rows), sep="\n")
        return
    line = "{:<10}{:>8}{:>9}{:>9}{:>10}"
    print(line.format("queue", "workers", "running", "waiting", "wait (s)"))
    print(*(line.format(*row) for row in rows), sep="\n")


@app.command()
def sweep(yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Delete files that a crash left behind when their paper was deleted (for hosting)."""
    from earmark.runtime import Runtime
    from earmark.settings import Settings, load
    from earmark.store.strays import stray_papers

    runtime = Runtime(load(Settings))
    strays = stray_papers(runtime.db, runtime.blobs)
    print(f"Papers that have files but are not in the database: {len(strays)}.")
    if strays and (yes or typer.confirm("Delete their files?", abort=True)):
        for paper_id in strays:
            runtime.blobs.delete_paper(paper_id)
        print("Their files are deleted.")
