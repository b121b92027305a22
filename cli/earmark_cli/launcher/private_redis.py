"""A Redis that only this user can reach: no port, and a socket in a closed folder."""

import socket
from dataclasses import dataclass
from pathlib import Path

from earmark_cli.launcher.programs import find_program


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
    return find_program("redis-server", "redis-server >=7", cache_dir)
