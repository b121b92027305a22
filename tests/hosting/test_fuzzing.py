"""Schemathesis on every route of a hosted system: whatever is sent, the answer is never a 5xx."""

import json
import subprocess
import sys

import pytest

from tests.hosting.staging import HoldingSarvam
from tests.support.deployment import Deployment
from tests.support.pdfs import paper_pdf

METHOD = "We counted 412 herons. They stood in the marsh all day."
OPTIONS = [
    *("--checks=not_a_server_error", "--phases=coverage,fuzzing", "--max-examples=15"),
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


@pytest.mark.parametrize(
    ("routes", "with_real_ids"),
    [
        pytest.param("--exclude-method=DELETE", True, id="things that exist"),
        pytest.param("--include-method=DELETE", True, id="deleting them"),
        pytest.param("--include-path-regex=_id}", False, id="ids that are made up"),
    ],
)
def test_no_request_gets_a_server_error(system, tmp_path, routes, with_real_ids):
    listener = system.sign_up()
    ids = real_ids(listener) if with_real_ids else {}
    lines = [f'"path.{name}" = {json.dumps(value)}' for name, value in ids.items()]
    (tmp_path / "schemathesis.toml").write_text("\n".join(["[parameters]", *lines]))
    cookie = "; ".join(f"{name}={value}" for name, value in listener.cookies.items())
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{system.url}/openapi.json"]
    run = subprocess.run(
        [*command, routes, f"--header=Cookie: {cookie}", *OPTIONS],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    print(run.stdout, run.stderr)
    assert run.returncode == 0
    assert '"level": "error"' not in system.log("gateway")
