"""A Redis that only this user can reach: no port, and a socket in a closed folder."""

import asyncio
import shutil
import socket
import sys
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from earmark.errors import EarmarkError


@dataclass(frozen=True)
class PrivateRedis:
    program: str
    folder: Path
    """Closed to others, and with a short path: a socket's may have about 100 characters."""

    @property
    def url(self) -> str:
        return f"unix://{self._socket}"

    @property
    def command(self) -> list[str]:
        """It saves nothing, since whatever it loses is found again in the database."""
        return [
            *(self.program, "--port", "0", "--unixsocket", self._socket, "--unixsocketperm", "600"),
            *("--dir", str(self.folder), "--save", "", "--logfile", str(self.folder / "log")),
        ]

    def answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(self._socket) == 0

    @property
    def _socket(self) -> str:
        return str(self.folder / "redis.sock")


def redis_program(cache_dir: Path) -> str:
    """The one on PATH, else conda-forge's, which is installed once."""
    if found := shutil.which("redis-server"):
        return found
    prefix = cache_dir / "redis"
    prefix.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{prefix}.lock"):
        if not (prefix / "installed").exists():
            print("Downloading Redis (once).", file=sys.stderr, flush=True)
            asyncio.run(_install(prefix, cache_dir / "conda"))
            (prefix / "installed").touch()
    return str(prefix / "bin" / "redis-server")


async def _install(prefix: Path, downloads: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    try:
        packages = await solve(
            ["conda-forge"],
            ["redis-server >=7"],
            gateway=Gateway(cache_dir=downloads),
            virtual_packages=VirtualPackage.detect(),
        )
        await install(packages, prefix, cache_dir=downloads, show_progress=sys.stderr.isatty())
    except Exception as error:
        raise EarmarkError(
            f"Could not download Redis ({type(error).__name__}). Check the connection, "
            "or install redis-server yourself, or set EARMARK_REDIS_URL."
        ) from error
