"""Logs, as JSON lines on standard error."""

import logging

from pythonjsonlogger.json import JsonFormatter


def start(service: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(
        JsonFormatter(["levelname", "name"], static_fields={"service": service}, timestamp=True)
    )
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
