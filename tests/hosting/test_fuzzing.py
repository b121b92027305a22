"""Schemathesis on every route of a hosted system: whatever is sent, the answer is never a 5xx."""

import json
import subprocess
import sys
from collections import Counter

import pytest

from tests.hosting.staging import HoldingSarvam
from tests.support.deployment import Deployment
from tests.support.pdfs import paper_pdf

METHOD = "We counted 412 herons. They stood in the marsh all day."
DESTRUCTIVE = "^DELETE|^POST .*/exports$"
FINAL = r"^DELETE /api/(sessions|papers/\{paper_id\})$"
"""Every request after these would be a 401 or a 404."""
OPTIONS = [
    *(
        "--checks=not_a_server_error",
        "--phases=coverage,fuzzing",
    ),
    *("--seed=6", "--generation-database=none", "--suppress-health-check=all", "--no-shrink"),
    *("--max-redirects=0", "--request-timeout=90", "--warnings=off", "--continue-on-failure"),
    "--report-har-path=sent.har",
]


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    with HoldingSarvam() as sarvam:
        dotenv = {**sarvam.env, "EARMARK_ACCOUNTS": "open"}
        with Deployment(tmp_path_factory.mktemp("fuzzing"), dotenv) as system:
            yield system


def real_ids(listener):
    """Without them nearly every request would end at a 404."""
    paper = listener.upload(paper_pdf("Herons", {"1 Method": METHOD}), "herons.pdf")
    answer = listener.ask(paper, "How many herons?")
    export = listener.post(f"/api/papers/{paper['id']}/exports", json={"format": "mp3"})
    token = listener.post("/api/account/tokens", json={"name": "fuzzing"})
    return {
        "paper_id": paper["id"],
        "sentence_id": paper["passages"][-1]["sentences"][0]["id"],
        "question_id": answer["id"],
        "key": answer["sentences"][0]["audio_url"].rpartition("/")[2],
        "export_id": export.raise_for_status().json()["id"],
        "token_id": token.raise_for_status().json()["id"],
    }


def fuzz(system, listener, folder, ids, *options):
    """The status of each response."""
    lines = [f'"path.{name}" = {json.dumps(value)}' for name, value in ids.items()]
    (folder / "schemathesis.toml").write_text("\n".join(["[parameters]", *lines]))
    cookie = "; ".join(f"{name}={value}" for name, value in listener.cookies.items())
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{system.url}/openapi.json"]
    command += [f"--header=Cookie: {cookie}", *OPTIONS, *options]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert '"level": "error"' not in system.log("gateway")
    entries = json.loads((folder / "sent.har").read_text())["log"]["entries"]
    return Counter(entry["response"]["status"] for entry in entries)


def test_things_that_exist(system, tmp_path):
    listener = system.sign_up()
    options = (f"--exclude-name-regex={DESTRUCTIVE}", "--max-examples=10")
    statuses = fuzz(system, listener, tmp_path, real_ids(listener), *options)
    assert statuses[200] > 100


def test_deleting_and_replacing_them(system, tmp_path):
    listener = system.sign_up()
    options = (f"--include-name-regex={DESTRUCTIVE}", f"--exclude-name-regex={FINAL}", "-n5")
    assert fuzz(system, listener, tmp_path, real_ids(listener), *options)[204] > 3


def test_ids_that_are_made_up(system, tmp_path):
    statuses = fuzz(system, system.sign_up(), tmp_path, {}, "--include-path-regex=_id}", "-n5")
    assert statuses[404] > 100
