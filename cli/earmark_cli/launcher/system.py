"""Redis, the gateway and the workers, as `earmark serve` runs them."""

import os
import socket
import webbrowser
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from earmark.addresses import http_url
from earmark.errors import EarmarkError
from earmark.messages import QUEUES
from earmark.settings import Settings
from earmark_cli.launcher.downloads import missing_models
from earmark_cli.launcher.listening import listen
from earmark_cli.launcher.private_redis import PrivateRedis, redis_program
from earmark_cli.launcher.supervisor import Child, Supervisor, earmark


def serve(settings: Settings, host: str, port: int, *, open_browser: bool) -> None:
    with ExitStack() as stack:
        listener = stack.enter_context(listen(settings, host, port))
        environment = {**os.environ, "EARMARK_DATA_DIR": str(settings.private_folder())}
        redis = None if settings.redis_url else _private_redis(stack, settings)
        if redis:
            environment["EARMARK_REDIS_URL"] = redis.url
        else:
            _check_redis(settings)

        supervisor = stack.enter_context(Supervisor(environment))
        if missing_models(settings):
            # In a process of its own, which takes the memory of converting them with it.
            supervisor.run_to_its_end(Child("download of the models", earmark("models")))
        if redis:
            supervisor.start(Child("Redis server", redis.command, stops_last=True))
            supervisor.wait_until(redis.answers)
        fd = listener.fileno()
        supervisor.start(Child("gateway", earmark("gateway", "--migrate", f"--fd={fd}"), [fd]))
        for worker in _workers(settings):
            supervisor.start(worker)

        address = _own_address(listener)
        if supervisor.wait_until(lambda: _is_ready(*address)):
            url = settings.public_url or http_url(*address)
            print(f"Earmark is ready at {url} (Ctrl-C stops it).", flush=True)
            if open_browser:
                _open_browser(url)
            supervisor.keep_alive()


def _workers(settings: Settings) -> list[Child]:
    commands = {queue: earmark("worker", queue) for queue in QUEUES}
    if settings.accounts == "off":
        # This saves a process. One listener never fills these slots, as OCR or cleaning would.
        del commands["pages"]
        commands["answer"] += ["--also", "pages"]
    return [Child(f"{queue} worker", command) for queue, command in commands.items()]


def _private_redis(stack: ExitStack, settings: Settings) -> PrivateRedis:
    """Two systems can share a data folder only if they share a Redis too."""
    try:
        stack.enter_context(FileLock(settings.private_folder() / "serve.lock", blocking=False))
    except Timeout:
        raise EarmarkError(f"Another Earmark is already using {settings.data_dir}.") from None
    program = redis_program(settings.cache_dir)
    folder = stack.enter_context(TemporaryDirectory(prefix="earmark-", dir="/tmp"))
    return PrivateRedis(program, Path(folder))


def _check_redis(settings: Settings) -> None:
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.redis_url or "", socket_connect_timeout=3) as redis:
            redis.ping()
    except (RedisError, ValueError) as error:
        raise EarmarkError(f"Cannot use the Redis at EARMARK_REDIS_URL: {error}") from None


def _own_address(listener: socket.socket) -> tuple[str, int]:
    host, port = listener.getsockname()[:2]
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port


def _is_ready(host: str, port: int) -> bool:
    connection = HTTPConnection(host, port, timeout=0.5)
    try:
        connection.request("GET", "/readyz", headers={"Host": "localhost"})
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


def _open_browser(url: str) -> None:
    # Without a display, the only browsers are those that would take over this terminal.
    os.environ.pop("TERM", None)
    webbrowser.open(url)
