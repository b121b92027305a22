"""Running the system, whole or a part at a time."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

app = typer.Typer()

Host = Annotated[
    str, typer.Option(help="The address to listen on. Beyond loopback needs accounts.")
]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")]


@app.command()
def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    data_dir: Annotated[
        Path | None, typer.Option(help="Where papers, audio and history are kept.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page once it is ready.")] = True,
) -> None:
    """Start the whole of Earmark and open its page."""
    from earmark.settings import Settings, load
    from earmark_cli.launcher import system

    if data_dir:
        os.environ["EARMARK_DATA_DIR"] = str(data_dir)
    system.serve(load(Settings), host, port, open_browser=browser)


@app.command()
def gateway(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    migrate: Annotated[bool, typer.Option(help="Bring the database up to date first.")] = False,
    fd: Annotated[int | None, typer.Option(hidden=True)] = None,
) -> None:
    """Run only the gateway (for hosting)."""
    import socket

    from earmark.settings import Settings, load
    from earmark_cli.launcher.listening import listen
    from earmark_gateway.server import run_gateway

    settings = load(Settings)
    listener = listen(settings, host, port) if fd is None else socket.socket(fileno=fd)
    run_gateway(settings, listener, migrate=migrate)


@app.command()
def worker(
    name: Annotated[
        Literal["ingest", "pages", "clean", "answer", "speech", "reply", "narration"],
        typer.Argument(help="A queue, or speech for both reply and narration."),
    ],
    slots: Annotated[int | None, typer.Option(min=1, help="How many tasks at once.")] = None,
    also: Annotated[Literal["pages"] | None, typer.Option(hidden=True)] = None,
) -> None:
    """Run only one worker (for hosting)."""
    from earmark.settings import Settings, load

    settings = load(Settings)
    if name != "speech":
        from earmark_cli.launcher.workers import work

        return work(settings, [name, also] if also else [name], slots)

    from earmark_cli.launcher.supervisor import Child, Supervisor, earmark

    options = [f"--slots={slots}"] if slots else []
    with Supervisor(os.environ) as supervisor:
        for queue in ("reply", "narration"):
            supervisor.start(Child(f"{queue} worker", earmark("worker", queue, *options)))
        return supervisor.keep_alive()


@app.command()
def migrate() -> None:
    """Create the database or bring it up to date (for hosting)."""
    from earmark.runtime import Runtime
    from earmark.settings import Settings, load

    Runtime(load(Settings)).db.migrate()


@app.command()
def models() -> None:
    """Download the local models now, and not at first use."""
    from earmark.settings import Settings, load
    from earmark_cli.launcher.downloads import download_models

    download_models(load(Settings))
