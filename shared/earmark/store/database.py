"""SQLite or PostgreSQL, behind the same transactions."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from earmark.settings import Settings
from earmark.store.tables import Table


class Transaction(Session):
    """A session that writes, and holds back its tasks and news until it has committed."""

    def __init__(self, engine: Engine, settings: Settings) -> None:
        super().__init__(engine, expire_on_commit=False)
        self.settings = settings
        self.news: list[tuple[str, str]] = []
        self.tasks: list[tuple[str, dict[str, Any], str, int]] = []

    def announce(self, topic: str, payload: str = "") -> None:
        self.news.append((topic, payload))

    def insert(self, table: type[Table]) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can say what to do on conflict."""
        dialect = sqlite if self.get_bind().dialect.name == "sqlite" else postgresql
        return dialect.insert(table)  # type: ignore[no-any-return]


class Database:
    def __init__(self, settings: Settings, on_commit: Callable[[Transaction], None]) -> None:
        self._settings = settings
        self._on_commit = on_commit
        url = _url(settings)
        self._is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = create_engine(
            url, hide_parameters=True, pool_pre_ping=not self._is_sqlite, max_overflow=10
        )
        # SQLite makes waiting writers sleep and poll; threads of one process can do better.
        self._turn: AbstractContextManager[object] = nullcontext()
        if self._is_sqlite:
            self._turn = threading.Lock()
            event.listen(self.engine, "connect", _configure_sqlite)

    def read(self) -> Session:
        return Session(self.engine)

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """Commits on leaving. Keep it short and never nest it: SQLite has one writer at a time."""
        with self._turn, Transaction(self.engine, self._settings) as tx, tx.begin():
            if self._is_sqlite:
                # A reader that later turns writer fails at once, without waiting its turn.
                tx.connection().exec_driver_sql("BEGIN IMMEDIATE")
            yield tx
        self._on_commit(tx)

    def migrate(self) -> None:
        from alembic import command
        from alembic.config import Config

        config = Config()
        folder = Path(__file__).with_name("migrations")
        config.set_main_option("script_location", str(folder).replace("%", "%%"))
        with self.write() as tx:
            config.attributes["connection"] = tx.connection()
            command.upgrade(config, "head")


def _url(settings: Settings) -> URL:
    if settings.database_url:
        return make_url(settings.database_url)
    return URL.create("sqlite", database=str(settings.private_folder() / "earmark.db"))


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in (
        "busy_timeout=30000",
        "journal_mode=WAL",
        "synchronous=NORMAL",
        "foreign_keys=ON",
    ):
        connection.execute(f"PRAGMA {pragma}")
