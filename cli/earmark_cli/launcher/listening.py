"""Opening the gateway's port."""

import errno
import socket

from earmark.addresses import http_url, is_loopback
from earmark.errors import EarmarkError
from earmark.settings import Settings


def listen(settings: Settings, host: str, port: int) -> socket.socket:
    addresses = (http_url(host, port), settings.public_url)
    if settings.accounts == "off" and not all(is_loopback(url) for url in addresses if url):
        raise EarmarkError(
            "With accounts off, anyone who reached Earmark could read your papers, so it serves "
            "only this machine. To host it, set EARMARK_ACCOUNTS to open or invite."
        )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise EarmarkError(f"Port {port} is in use. Choose another with --port.") from None
        raise EarmarkError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
