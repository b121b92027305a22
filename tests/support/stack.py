"""The whole system, started as its users start it."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import psutil

from earmark_cli.launcher.supervisor import earmark


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=60):
    """The first truthy value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s: {condition}"
        time.sleep(0.05)
    return value


def read_events(response):
    """Each server-sent event as its JSON, with the SSE id under `number`."""
    fields = {}
    for line in response.iter_lines():
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif "data" in fields:
            event = json.loads(fields["data"])
            assert event["type"] == fields["event"]
            yield {**event, "number": int(fields["id"])}
            fields = {}


class Listener(httpx.Client):
    """An HTTP client that knows the steps that most tests share."""

    def __init__(self, url, **options):
        super().__init__(base_url=url, timeout=90, trust_env=False, **options)

    def upload(self, content, name="paper.md"):
        """The paper, once it is ready or has failed."""
        data = content.encode() if isinstance(content, str) else content
        return self.settled(self.post("/api/papers", files={"file": (name, data)}))

    def add_sample(self):
        return self.settled(self.post("/api/papers/sample"))

    def settled(self, accepted):
        path = f"/api/papers/{accepted.raise_for_status().json()['id']}"
        with self.stream("GET", f"{path}/events") as progress:
            next(event for event in read_events(progress) if event["status"] != "queued")
        return self.get(path).raise_for_status().json()

    def ask(self, paper, question, **fields):
        path = f"/api/papers/{paper['id']}/questions"
        return self.post(path, json={"question": question, **fields}).raise_for_status().json()

    @contextmanager
    def asking(self, paper, question, **fields):
        """The answer's events, as they come."""
        with self.stream(
            "POST",
            f"/api/papers/{paper['id']}/questions",
            json={"question": question, **fields},
            headers={"Accept": "text/event-stream"},
        ) as response:
            yield read_events(response.raise_for_status())

    def is_ready(self):
        with suppress(httpx.TransportError):
            return self.get("/readyz", timeout=2).status_code == 200
        return False


class Stack:
    """`earmark serve` on a free port, with its data and its log in `folder`."""

    def __init__(self, folder, environment=None, command=None):
        self.folder = folder
        self.data_dir = folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {**os.environ, **(environment or {})}
        self.command = command or earmark()
        self.listener = Listener(self.url)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self.listener.close()

    def start(self):
        options = [f"--port={self.port}", f"--data-dir={self.data_dir}", "--no-browser"]
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *options],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        try:
            eventually(lambda: self.process.poll() is not None or self.listener.is_ready(), 280)
            assert self.process.poll() is None, self.log
        except BaseException:
            self.stop()
            raise
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(30)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def child(self, name):
        """The process of "gateway", "redis" or a queue."""
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                words = child.cmdline()
                if name in words or (name == "redis" and "redis-server" in "".join(words[:1])):
                    return child
        return None
