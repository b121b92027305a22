"""A real PostgreSQL, and fixtures that run a test on both databases."""

import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest

from tests.support.programs import IS_ROOT, program
from tests.support.stack import eventually, free_port


class Postgres:
    """On loopback, with a password."""

    def __init__(self, user="earmark", password=None, options=()):
        self.user, self.password, self.options = user, password or secrets.token_hex(), options
        self.bin = program("postgres").resolve().parent
        self.port = free_port()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(dir="/tmp"))
        (self.folder / "password").write_text(self.password)
        if IS_ROOT:
            shutil.chown(self.folder, "nobody")
        options = ["--no-sync", "--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8"]
        initdb = self._run("initdb", "data", "--no-locale", f"--username={self.user}", *options)
        assert initdb.wait() == 0, (self.folder / "log").read_text()
        return self.start()

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        where = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = self._run("postgres", *where, "-F", *self.options)
        eventually(lambda: self.process.poll() is not None or self._answers())
        assert self.process.poll() is None, (self.folder / "log").read_text()
        return self

    def crash(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def url(self, database):
        return f"postgresql://{self.user}:{self.password}@127.0.0.1:{self.port}/{database}"

    def create(self, database):
        self.execute(f"CREATE DATABASE {database}")
        return self.url(database)

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.description and cursor.fetchall()

    def _answers(self):
        with suppress(psycopg.OperationalError):
            return self.execute("SELECT 1")

    def _run(self, name, *arguments):
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                [self.bin / name, *arguments],
                cwd=self.folder,
                user="nobody" if IS_ROOT else None,
                stdout=log,
                stderr=log,
            )


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def each_database(request, monkeypatch):
    """Name it in `usefixtures`, and `settings` and `runtime` are on each database in turn."""
    if request.param == "postgresql":
        url = request.getfixturevalue("postgres").create(f"test_{secrets.token_hex(6)}")
        monkeypatch.setenv("EARMARK_DATABASE_URL", url)
    return request.param
