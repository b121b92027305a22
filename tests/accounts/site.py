"""A hosted gateway in the test's own process, and the people who visit it."""

import secrets
from functools import cache

from fastapi.testclient import TestClient
from sqlalchemy import select
from typer.testing import CliRunner

from earmark.runtime import Runtime
from earmark.settings import Settings
from earmark.store.tables import Table
from earmark_cli import main
from earmark_gateway.accounts import passwords, tokens, users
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
        return admit(self.runtime, self.visitor("127.0.0.1"), email)

    def operator(self, *arguments):
        """Runs `earmark users`."""
        settings = self.runtime.settings
        environment = {
            "EARMARK_ACCOUNTS": settings.accounts,
            "EARMARK_DATA_DIR": str(settings.data_dir),
        }
        return CliRunner().invoke(main.app, ["users", *arguments], env=environment)


def admit(runtime, client, email=None):
    """As after signing up, without the time that a hash takes."""
    client.email = email or f"{secrets.token_hex(4)}@example.org"
    with runtime.db.write() as tx:
        client.id = users.create(tx, client.email, _password_hash()).id
        session = tokens.issue(tx, "session", client.id).secret
    # The jar's name for a host with no dot, so that the gateway's next cookie replaces this one.
    domain = client.base_url.host.replace("localhost", "localhost.local")
    client.cookies.set("earmark_session", session, domain)
    return client


@cache
def _password_hash():
    return passwords.hashed(PASSWORD)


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
