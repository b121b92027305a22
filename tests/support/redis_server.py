"""A real Redis: in a container where a Docker engine answers, else the launcher's own."""

import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import docker
import requests

from earmark.settings import Settings
from earmark_cli.launcher.private_redis import PrivateRedis, redis_program
from tests.support.stack import eventually


def docker_answers():
    try:
        return docker.from_env(timeout=3).ping()
    except (docker.errors.DockerException, requests.RequestException):
        return False


@contextmanager
def redis_server():
    """Yields its URL."""
    with _container() if docker_answers() else _process() as url:
        yield url


@contextmanager
def _container():
    from testcontainers.community.redis import RedisContainer

    with RedisContainer("redis:8-alpine") as redis:
        yield f"redis://{redis.get_container_host_ip()}:{redis.get_exposed_port(6379)}"


@contextmanager
def _process():
    with TemporaryDirectory(dir="/tmp") as folder:
        redis = PrivateRedis(redis_program(Settings().cache_dir), Path(folder))
        with subprocess.Popen(redis.command) as process:
            try:
                eventually(redis.answers)
                yield redis.url
            finally:
                process.terminate()
