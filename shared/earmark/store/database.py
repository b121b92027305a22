"""SQLite or PostgreSQL, behind the same transactions."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError
from sqlalchemy.orm import Session

from earmark.errors import EarmarkError
from earmark.settings import Settings
from earmark.store.blobs import force_to_disk
from earmark.store.tables import Table

CONNECTIONS = 15
"""The most that one process opens. None is opened until it is needed."""

_WRITERS_LOCK = int.from_bytes(b"earmark")
_PATIENCE_MILLISECONDS = 30_000


class Transaction(Session):
    """A session that writes, and holds back its tasks and news until it has committed."""

    def __init__(self, engine: Engine, settings: Settings) -> None:
        super().__init__(engine, expire_on_commit=False)
        self.settings = settings
        self.must_last = False
        """Through a power cut. Other commits to SQLite do not wait for the disk."""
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
        name = url.database or ""
        self.name = str(Path(name).resolve()) if self._is_sqlite else name
        """SQLite's file or PostgreSQL's database, whose server each host may call differently."""
        self.engine = create_engine(
            url,
            hide_parameters=True,
            pool_pre_ping=not self._is_sqlite,
            pool_size=CONNECTIONS,
            max_overflow=0,
        )
        # SQLite makes waiting writers sleep and poll; threads of one process can do better.
        self._turn: AbstractContextManager[object] = nullcontext()
        if self._is_sqlite:
            self._turn = threading.Lock()
            event.listen(self.engine, "connect", _configure_sqlite)

    def read(self) -> Session:
        return Session(self.engine)

    @contextmanager
    def write(self, *, alone: bool = False) -> Iterator[Transaction]:
        """Commits on leaving. Keep it short and never nest it: SQLite has one writer at a time.

        Delete a paper or a user `alone`, with no other writer at work. A cascade locks parents
        before children and an insert does the reverse, so on PostgreSQL the two would deadlock.
        """
        with self._turn, Transaction(self.engine, self._settings) as tx, tx.begin():
            if self._is_sqlite:
                # A reader that later turns writer fails at once, without waiting its turn.
                tx.connection().exec_driver_sql("BEGIN IMMEDIATE")
            else:
                _join_writers(tx, alone)
            yield tx
        self._on_commit(tx)
        if (alone or tx.must_last) and self._is_sqlite:
            # `PRAGMA synchronous` cannot change once a transaction has begun.
            force_to_disk(f"{self.name}-wal")
        if alone and self._is_sqlite:
            self._empty_log()

    def _empty_log(self) -> None:
        """SQLite's log still has what was deleted. If a reader is in the way, it goes later."""
        with (
            suppress(sqlite3.OperationalError),
            closing(sqlite3.connect(self.name, timeout=0.5)) as connection,
        ):
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def migrate(self) -> None:
        from alembic import command
        from alembic.config import Config
        from alembic.script.revision import ResolutionError
        from alembic.util import CommandError

        config = Config()
        folder = Path(__file__).with_name("migrations")
        config.set_main_option("script_location", str(folder).replace("%", "%%"))
        with self.write(alone=True) as tx:
            config.attributes["connection"] = tx.connection()
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                if isinstance(error.__cause__, ResolutionError):
                    raise EarmarkError("A newer Earmark wrote this database. Upgrade.") from None
                raise


def _url(settings: Settings) -> URL:
    if not settings.database_url:
        return URL.create("sqlite", database=str(settings.private_folder() / "earmark.db"))
    with suppress(ArgumentError, ValueError):
        url = make_url(settings.database_url)
        if url.get_backend_name() == "sqlite":
            return url
        if url.get_backend_name() in ("postgres", "postgresql"):
            # Without these, a server that has vanished is waited for until TCP gives up.
            limits = {"connect_timeout": "10", "tcp_user_timeout": str(_PATIENCE_MILLISECONDS)}
            return url.set(drivername="postgresql+psycopg", query={**limits, **url.query})
    raise EarmarkError("EARMARK_DATABASE_URL must look like postgresql://user:password@host/name.")


def _join_writers(tx: Transaction, alone: bool) -> None:
    lock = func.pg_advisory_xact_lock if alone else func.pg_advisory_xact_lock_shared
    # A process that freezes in mid-transaction must not hold the others up for ever.
    limit = func.set_config(
        "idle_in_transaction_session_timeout", str(_PATIENCE_MILLISECONDS), True
    )
    tx.connection().execute(select(limit, lock(_WRITERS_LOCK)))


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in (
        f"busy_timeout={_PATIENCE_MILLISECONDS}",
        "journal_mode=WAL",
        "synchronous=NORMAL",
        "foreign_keys=ON",
        "secure_delete=ON",
    ):
        connection.execute(f"PRAGMA {pragma}")
