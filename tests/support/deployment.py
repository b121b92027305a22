"""docker-compose.yml without Docker: each service's own command and environment, as a process.

Only what a container would supply is replaced: host names, ports and the volumes' paths.
"""

import json
import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from earmark.runtime import Runtime
from earmark.settings import Settings
from tests.support.postgres import Postgres
from tests.support.programs import program
from tests.support.stack import Listener, eventually, free_port

PROJECT = Path(__file__).parents[2]
WORKERS = ("ingest", "pages", "clean", "answer", "speech")
SECRETS = ("EARMARK_SECRET", "EARMARK_POSTGRES_PASSWORD", "EARMARK_REDIS_PASSWORD")
PASSWORD = "a long walk by the marsh"


def compose_config(folder, dotenv, *options):
    """`docker-compose config`, with these values added to a copy of .env.example."""
    shutil.copy(PROJECT / "docker-compose.yml", folder)
    added = "".join(f"{name}={value}\n" for name, value in dotenv.items())
    (folder / ".env").write_text((PROJECT / ".env.example").read_text() + added)
    return subprocess.run(
        [program("docker-compose"), *options, "config", "--format=json"],
        cwd=folder,
        env={"PATH": os.environ["PATH"], "HOME": str(folder)},
        capture_output=True,
        text=True,
    )


def required_values(url):
    return {"EARMARK_PUBLIC_URL": url, **{name: secrets.token_hex(32) for name in SECRETS}}


class Deployment:
    def __init__(self, folder, dotenv=None):
        self.folder = folder
        self.ports = {"redis": free_port(), "gateway": free_port()}
        self.url = f"http://127.0.0.1:{self.ports['gateway']}"
        # What a test leaves unset points at loopback, as it does in the test's own process.
        addresses = {name: url for name, url in os.environ.items() if name.endswith("_BASE_URL")}
        vendors = {name: url for name, url in addresses.items() if name.startswith("EARMARK_")}
        values = {**required_values(self.url), **vendors, **(dotenv or {})}
        config = compose_config(folder, values, "--profile=*")
        assert config.returncode == 0, config.stderr
        self.services = json.loads(config.stdout.replace("$$", "$"))["services"]
        self.processes = {}
        self._exit = ExitStack()

    def __enter__(self):
        with ExitStack() as self._exit:
            self._start_stores()
            self.run("migrate")
            self.run("models")
            self.start("gateway", *WORKERS)
            self.wait_until_ready()
            self._exit = self._exit.pop_all()
        return self

    def __exit__(self, *_):
        self._exit.close()

    def _start_stores(self):
        given, (_, *options) = (
            self.services["postgres"][key] for key in ("environment", "command")
        )
        postgres = Postgres(given["POSTGRES_USER"], given["POSTGRES_PASSWORD"], options)
        self.postgres = self._exit.enter_context(postgres)
        self.postgres.create(given["POSTGRES_DB"])
        self.ports["postgres"] = postgres.port
        self._exit.callback(lambda: self.kill(*self.processes))
        self.start_redis()
        stores = self.environment("gateway")
        names = ("database_url", "redis_url", "data_dir")
        self.runtime = Runtime(Settings(**{n: stores[f"EARMARK_{n.upper()}"] for n in names}))
        self._exit.callback(self.runtime.db.engine.dispose)

    def start_redis(self):
        where = [
            "--bind",
            "127.0.0.1",
            "--port",
            self.ports["redis"],
            "--dir",
            self.volume("redis"),
        ]
        self.spawn("redis", [*self.services["redis"]["command"], *map(str, where)])
        eventually(lambda: self.is_healthy("redis"))

    def start(self, *names):
        """A name such as clean-2 is one more of that service."""
        for name in names:
            self.ports.setdefault(name, free_port())
            here = {"0.0.0.0": "127.0.0.1", "8000": str(self.ports[name])}
            self.spawn(name, [here.get(word, word) for word in self._service(name)["command"]])

    def spawn(self, name, command, **environment):
        with (self.folder / f"{name}.log").open("a") as log:
            self.processes[name] = subprocess.Popen(
                command,
                env=self.environment(name) | environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def run(self, name, *command):
        """As `docker compose run`. Gives the output."""
        command = command or self._service(name)["command"]
        options = {"env": self.environment(name), "cwd": self.folder, "capture_output": True}
        done = subprocess.run(command, text=True, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def kill(self, *names):
        """As `docker compose kill`."""
        for name in names:
            process = self.processes.pop(name)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def is_healthy(self, name):
        _, check = self._service(name)["healthcheck"]["test"]
        for usual, service in (("6379", "redis"), ("5432", "postgres"), ("8000", "gateway")):
            check = re.sub(rf"\b{usual}\b", str(self.ports[service]), check)
        options = {"env": self.environment(name), "capture_output": True}
        return subprocess.run(check, shell=True, **options).returncode == 0

    def wait_until_ready(self, gateway="gateway"):
        def has_died():
            return [name for name, process in self.processes.items() if process.poll() is not None]

        with Listener(f"http://127.0.0.1:{self.ports[gateway]}") as probe:
            eventually(lambda: has_died() or probe.is_ready(), 200)
        assert not has_died(), self.log(has_died()[0])

    def sign_up(self, url=None, **options):
        listener = self._exit.enter_context(Listener(url or self.url, **options))
        account = {"email": f"{secrets.token_hex(4)}@example.org", "password": PASSWORD}
        listener.post("/api/accounts", json=account).raise_for_status()
        return listener

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def volume(self, name):
        path = Settings().cache_dir if name == "models" else self.folder / "volumes" / name
        path.mkdir(parents=True, exist_ok=True)
        return path

    def environment(self, name):
        service = self._service(name)
        image = dict(
            re.findall(r"^ENV (EARMARK_\w+)=(.*)", (PROJECT / "Dockerfile").read_text(), re.M)
        )
        paths = {v["target"]: v["source"] for v in service["volumes"] if v["type"] == "volume"}
        paths["/tmp"] = f"{name}-tmp"
        given = {
            key: str(self.volume(paths[value])) if value in paths else self.on_loopback(value)
            for key, value in (image | service["environment"]).items()
        }
        folders = [Path(sys.executable).parent, self.postgres.bin, program("redis-server").parent]
        path = os.pathsep.join(map(str, [*folders, os.environ["PATH"]]))
        return {**os.environ, **given, "PATH": path}

    def on_loopback(self, text):
        hosts = r"\b(postgres|redis|gateway):\d+"
        return re.sub(hosts, lambda host: f"127.0.0.1:{self.ports[host[1]]}", text)

    def _service(self, name):
        return self.services[name.partition("-")[0]]
