"""A hosted gateway in the test's own process, and the people who visit it."""

import os
import secrets
import subprocess

from fastapi.testclient import TestClient
from sqlalchemy import select

from earmark.runtime import Runtime
from earmark.settings import Settings
from earmark.store.tables import Table
from earmark_cli.launcher.supervisor import earmark
from earmark_gateway.app import create_app

PASSWORD = "a long enough password"
PAPER = "# Layers\n\nThe encoder has 6 layers. Each layer has two parts. Dropout follows each.\n"


class Site:
    def __init__(self, **settings):
        self.runtime = Runtime(Settings(**settings))
        self.app = create_app(self.runtime)

    def visitor(self, address="192.0.2.1"):
        """No socket is opened: the address is only what the application is told."""
        url = self.runtime.settings.public_url or "http://localhost"
        return TestClient(self.app, base_url=url, client=(address, 1))

    def member(self, email=None):
        return sign_up(self.visitor("127.0.0.1"), email)

    def operator(self, *arguments):
        """Runs `earmark users`."""
        environment = {"EARMARK_ACCOUNTS": self.runtime.settings.accounts, **os.environ}
        folder = f"--data-dir={self.runtime.settings.data_dir}"
        command = [*earmark("users", *arguments), folder]
        return subprocess.run(command, env=environment, capture_output=True, text=True, input="")


def sign_up(client, email=None):
    email = email or f"{secrets.token_hex(4)}@example.org"
    created = client.post("/api/accounts", json={"email": email, "password": PASSWORD})
    client.email, client.id = email, created.raise_for_status().json()["id"]
    return client


def sign_in(client, email, password=PASSWORD):
    return client.post("/api/sessions", json={"email": email, "password": password})


def upload(client, text=PAPER):
    return client.post("/api/papers", files={"file": ("paper.md", text.encode())})


def allowance(client, name):
    return next(a for a in client.get("/api/choices").json()["allowances"] if a["name"] == name)


def everything_stored(runtime):
    """Each table's rows, by its name."""
    with runtime.db.read() as db:
        return {name: db.execute(select(t)).all() for name, t in Table.metadata.tables.items()}
