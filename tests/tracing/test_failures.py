"""A failure says enough to mend it, and nothing of a paper."""

import sqlite3
import ssl
from contextlib import closing

import httpx
import psycopg
import pytest

from earmark.errors import EarmarkError
from earmark.telemetry.failures import stack_trace, summary
from earmark_ingest.document import UnreadableError
from tests.support.stack import free_port

REQUEST = httpx.Request("POST", "http://127.0.0.1:9/axolotl")


@pytest.mark.parametrize(
    ("error", "line"),
    [
        (KeyError("axolotl"), "KeyError"),
        (UnreadableError("axolotl"), "earmark_ingest.document.UnreadableError"),
        (FileNotFoundError(2, "No such file", "axolotl.pdf"), "FileNotFoundError (ENOENT)"),
        (ssl.SSLError(1, "axolotl"), "ssl.SSLError"),
        (
            httpx.HTTPStatusError("axolotl", request=REQUEST, response=httpx.Response(403)),
            "httpx.HTTPStatusError (403)",
        ),
        (EarmarkError("Upgrade."), "earmark.errors.EarmarkError: Upgrade."),
        (ModuleNotFoundError("No module named 'av'"), "ModuleNotFoundError: No module named 'av'"),
        (
            psycopg.OperationalError("failed to resolve host 'axolotl@db'\nDETAIL: axolotl"),
            "psycopg.OperationalError: failed to resolve host …@db'",
        ),
    ],
)
def test_what_is_said_of_a_failure(error, line):
    assert summary(error) == line


def test_a_database_says_what_is_wrong_with_it():
    with pytest.raises(psycopg.OperationalError) as away:
        psycopg.connect(host="127.0.0.1", port=free_port(), password="axolotl")
    assert summary(away.value).endswith("Connection refused")

    with closing(sqlite3.connect(":memory:")) as db, pytest.raises(sqlite3.Error) as unmigrated:
        db.execute("select * from papers")
    *_, code, last = stack_trace(unmigrated.value).splitlines()
    assert "db.execute(" in code and last.endswith("(SQLITE_ERROR): no such table: papers")
