"""Serving the application on an open socket."""

import socket

import uvicorn

from earmark import logs, telemetry
from earmark.runtime import Runtime
from earmark.settings import Settings
from earmark_gateway.app import create_app


def run_gateway(settings: Settings, listener: socket.socket, *, migrate: bool) -> None:
    logs.start("gateway")
    telemetry.start("gateway")
    runtime = Runtime(settings)
    if migrate:
        runtime.db.migrate()
    config = uvicorn.Config(
        create_app(runtime),
        log_config=None,
        access_log=False,
        server_header=False,
        ws="none",
        # Longer than a sentence lasts, so that a listener keeps one connection.
        timeout_keep_alive=75,
        # Streams resume from their last event, so they need not be waited for.
        timeout_graceful_shutdown=1,
    )
    uvicorn.Server(config).run([listener])
