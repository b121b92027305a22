"""The scheduled job and flagged answers, beside a running Earmark."""

import json
import subprocess
from datetime import UTC, datetime

import pytest

from earmark.errors import EarmarkError
from earmark.settings import Settings
from earmark_cli.launcher.supervisor import earmark
from earmark_evals.runs.records import Run
from earmark_evals.scheduled.canary import check_gateway
from earmark_evals.scheduled.job import next_time, run_once
from earmark_evals.settings import EvalSettings
from tests.evals.scripted import BLEU, LAYERS, PAPER, RIGHT_BLEU, RIGHT_LAYERS, json_server, judging
from tests.support.stack import Stack, eventually, free_port
from tests.support.vendors import Reply, Sarvam


@pytest.fixture
def webhook(bench):
    with json_server() as server:
        bench.set(
            EARMARK_EVAL_WEBHOOK_URL=server.url,
            EARMARK_EVAL_SUITE=bench.goldens,
            EARMARK_EVAL_PDF=bench.paper,
        )
        yield server


def one_round(webhook):
    """The alerts that it sent."""
    webhook.requests.clear()
    well = run_once(Settings(), EvalSettings())
    assert well == (not webhook.requests)
    return [request.body for request in webhook.requests]


def test_it_spends_nothing_on_the_operators_keys(bench, webhook, answerer, judge):
    assert one_round(webhook) == []
    assert answerer.requests == judge.requests == []


def test_it_tells_of_a_regression_from_its_first_sound_run(bench, webhook, answerer):
    bench.set(EARMARK_EVAL_PROVIDER="sarvam", EARMARK_EVAL_API_KEY="loopback-key")
    bench.write(BLEU, LAYERS)
    script = [Reply(status=402), Reply(status=402), RIGHT_BLEU, RIGHT_LAYERS, RIGHT_BLEU, "[none]"]
    answerer.default = lambda asked: script.pop(0) if "<question>" in asked.prompt else judging()

    [unpaid] = one_round(webhook)
    assert unpaid["kind"] == "could_not_run" and "credit" in unpaid["text"]
    assert one_round(webhook) == []
    [worse] = one_round(webhook)
    assert (worse["kind"], worse["baseline"]) == (
        "regression",
        (bench.runs / "goldens.sarvam.baseline").read_text(),
    )
    assert [case["question"] for case in worse["regressions"]] == [LAYERS["question"]]


def test_it_tells_of_a_run_that_cannot_start_and_tries_the_webhook_again(bench, webhook):
    bench.paper.unlink()
    webhook.statuses.append(503)
    refused, taken = one_round(webhook)
    assert refused == taken
    assert taken["kind"] == "could_not_run" and "cannot be opened" in taken["text"]


def test_the_canary_goes_through_the_gateway_and_leaves_nothing(bench, webhook, keyless):
    bench.set(EARMARK_EVAL_GATEWAY_URL=keyless.url)
    assert one_round(webhook) == []
    titles = [paper["title"] for paper in keyless.listener.get("/api/papers").json()["items"]]
    assert "The Canary Survey" not in titles


def test_a_hosted_canary_spends_only_once_the_job_has_a_key(tmp_path, caplog):
    hosted = {"accounts": "open", "public_url": "http://earmark.test"}
    variables = {f"EARMARK_{name.upper()}": value for name, value in hosted.items()}
    with Sarvam() as sarvam, Stack(tmp_path, variables | sarvam.env) as stack:
        account = {"email": "canary@example.com", "password": "a long enough password"}
        stack.listener.post("/api/accounts", json=account).raise_for_status()
        token = stack.listener.post("/api/account/tokens", json={"name": "canary"}).json()["token"]

        def check(**own):
            check_gateway(stack.url, Settings(**hosted), EvalSettings(**own))

        check()
        assert "until EARMARK_EVAL_TOKEN is set" in caplog.text
        check(eval_token=token)
        assert sarvam.chat.requests == []
        sarvam.chat.queue("The survey found 412 canaries [p3].", "[none]")
        check(eval_token=token, eval_api_key="given")
        with pytest.raises(EarmarkError, match="ended as declined"):
            check(eval_token=token, eval_api_key="given")
        with pytest.raises(EarmarkError, match="gave 401"):
            check(eval_token="revoked")


def test_on_its_schedule_it_tells_of_a_gateway_that_is_down(bench, webhook):
    away = f"http://127.0.0.1:{free_port()}"
    bench.set(EARMARK_EVAL_GATEWAY_URL=away, EARMARK_EVAL_CRON="* * * * * *")
    with subprocess.Popen(earmark("eval", "schedule")) as job:
        try:
            eventually(lambda: len(webhook.requests) >= 2, 200)
        finally:
            job.terminate()
    assert job.returncode == 0
    assert {request.body["kind"] for request in webhook.requests} == {"canary"}
    assert (bench.runs / "goldens.local.baseline").exists()


@pytest.mark.parametrize("cron", ["nightly", "0 3 30 2 *"])
def test_a_schedule_that_never_comes_is_refused(cron):
    with pytest.raises(EarmarkError, match="EARMARK_EVAL_CRON is not a cron schedule"):
        next_time(cron, datetime.now(UTC))


def test_a_flagged_answer_becomes_a_golden(bench, keyless):
    bench.set(EARMARK_DATA_DIR=keyless.data_dir, EARMARK_EVAL_DIR=bench.runs)
    listener = keyless.listener
    paper = listener.upload(PAPER)
    unflagged = listener.ask(paper, LAYERS["question"], speak=False)["id"]
    wrong = listener.ask(paper, BLEU["question"], passage_id="p4", speak=False)["id"]
    listener.put(f"/api/questions/{wrong}/flag", json={"note": "Too vague."}).raise_for_status()

    listed = bench.command("flagged").stdout
    assert wrong in listed and unflagged not in listed
    with pytest.raises(EarmarkError, match="No flagged answer"):
        bench.command("draft", unflagged)
    draft = json.loads(bench.command("draft", wrong).stdout)
    assert draft["passage_contains"] == "Training took 12 hours on one"
    assert [turn["question"] for turn in draft["history"]] == [LAYERS["question"]]
    assert "28.4" in draft["note"] and draft["note"].endswith("Too vague.")

    bench.write(draft)
    assert "this is a draft" in bench.refusal()
    bench.write({**draft, "expected_output": "28.4.", "evidence": ["The model reaches"]})
    assert Run.model_validate_json(bench.command(bench.goldens, "--json").stdout).succeeded

    listener.delete(f"/api/questions/{wrong}/flag").raise_for_status()
    with pytest.raises(EarmarkError, match="flag taken back"):
        bench.command(bench.goldens)
    listener.delete(f"/api/papers/{paper['id']}")
