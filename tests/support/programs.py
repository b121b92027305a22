"""The servers and tools that tests run: those on PATH, else conda-forge's."""

import os
from pathlib import Path

import pytest

from earmark.errors import EarmarkError
from earmark.settings import Settings
from earmark_cli.launcher.programs import find_program

PACKAGES = {
    "caddy": "caddy",
    "docker-compose": "docker-compose >=2",
    "postgres": "postgresql >=15",
    "redis-server": "redis-server >=7",
    "weed": "seaweedfs",
}
IS_ROOT = os.geteuid() == 0


def program(name):
    # PostgreSQL will not run as root, and no other user can enter root's home.
    closed = IS_ROOT and name == "postgres"
    cache = Path("/var/cache/earmark-tests") if closed else Settings().cache_dir
    try:
        return Path(find_program(name, PACKAGES[name], cache))
    except EarmarkError as error:
        unavailable(f"{name} is not on PATH and could not be installed: {error}")


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
