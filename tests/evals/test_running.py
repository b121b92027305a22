"""The suite can fail, and loses nothing that was paid for."""

import html
import json
import subprocess
import sys

import pytest

from earmark.errors import EarmarkError
from earmark_evals.judging import quieten
from tests.evals.scripted import (
    BLEU,
    COST,
    LAYERS,
    RIGHT_BLEU,
    RIGHT_LAYERS,
    SCALING,
    TRAINING,
    golden,
    json_server,
    judging,
)
from tests.support.vendors import Reply

JUDGED = ["Faithfulness", "Answer Relevancy", "Correct", "Speakable"]


def failed(case):
    return [check.name for check in case.failures]


def test_a_right_answer_passes_code_and_judge(bench, answerer, judge):
    answerer.queue(Reply(f"{RIGHT_BLEU} {TRAINING} {RIGHT_LAYERS}", gap=0.05))
    run = bench.run()
    [case] = run.cases
    assert (run.succeeded, run.model, run.judge) == (True, "sarvam-105b", "claude-sonnet-5-6")
    assert [(c.name, c.score, c.threshold) for c in case.checks if c.threshold] == [
        ("Faithfulness", 1, 0.8),
        ("Answer Relevancy", 1, 0.7),
        ("Correct", 0.9, 0.7),
        ("Speakable", 0.9, 0.7),
    ]
    given = case.given
    assert given.replies[0].text.startswith(RIGHT_BLEU)
    assert given.input_tokens > given.output_tokens > 0
    assert given.first_sentence_seconds < given.last_sentence_seconds

    truths, *_, correct, speakable = judge.requests
    assert "keeps gradients large" in truths.prompt, "Faithfulness gets all that the model saw"
    assert truths.body["max_tokens"] >= 16_000
    assert given.text in correct.prompt and BLEU["expected_output"] in correct.prompt
    assert given.spoken in speakable.prompt and "28.4" not in speakable.prompt
    assert {path.name for path in bench.folder.iterdir()} == {"data", "paper.md", "goldens.jsonl"}


def test_each_kind_of_wrong_answer_is_caught_for_nothing(bench, answerer, judge):
    elsewhere = golden("Where does the model do well?", "on English to German", "On German.")
    bench.write(BLEU, elsewhere, COST, SCALING, LAYERS)
    invented = "The model reaches 31.7 BLEU on English to German [p3]."
    run_together = "We divide the scores by the key size dk [p5]."
    answerer.queue(invented, invented, TRAINING, TRAINING, run_together)
    answerer.default = ""
    bleu, paragraph, unanswerable, subscript, empty = bench.run().cases

    assert bleu.why.startswith("Outcome: The figure check stopped it.")
    assert [(r.text, r.stopped_by) for r in bleu.given.replies] == [(invented, "figure")] * 2
    assert paragraph.why == "Cited passage: It cites p4, and not p3."
    assert unanswerable.why == "Outcome: It answered, though the paper does not answer this."
    assert subscript.why == "Run-together subscripts: The voice would be given dk as a word."
    assert (failed(empty), empty.given.outcome) == (["Outcome"], "error")
    assert judge.requests == []


@pytest.mark.parametrize(
    ("reply", "failures", "broke"),
    [
        (judging(verdict="borderline"), ["Faithfulness"], False),
        (judging(verdict="idk"), ["Faithfulness"], False),
        (f"<think>{{}}</think>{''.join(judging(verdict='Yes').text)}", [], False),
        (judging(verdict="perhaps"), ["Faithfulness", "Answer Relevancy"], True),
        ('{"grade": "A"}', JUDGED, True),
        (judging(verdict="no"), ["Faithfulness", "Answer Relevancy"], False),
        (judging(score=6), ["Correct", "Speakable"], False),
        (judging(claims=[]), ["Faithfulness"], True),
        (judging(score=90), ["Correct", "Speakable"], True),
        ("It looks fine to me.", JUDGED, True),
        (Reply(status=401), JUDGED, True),
    ],
)
def test_the_judge_can_fail_an_answer_or_fail_itself(
    bench, answerer, judge, reply, failures, broke
):
    answerer.queue(RIGHT_BLEU)
    judge.default = reply
    [case] = bench.run().cases
    assert (failed(case), "The judge failed." in (case.breakage or "")) == (failures, broke)
    assert case.given.replies[0].text == RIGHT_BLEU


def test_a_papers_facts_are_listed_once(bench, answerer, judge):
    bench.write(BLEU, LAYERS)
    answerer.queue(RIGHT_BLEU, RIGHT_LAYERS)
    assert bench.run().succeeded
    assert sum("keeps gradients large" in request.prompt for request in judge.requests) == 1


def test_a_judge_of_the_same_family_gets_a_warning(bench, answerer):
    answerer.queue(RIGHT_BLEU)
    answerer.default = judging()
    result = bench.invoke()
    assert result.exit_code == 0
    assert "sarvam-105b, is of the same family as the answerer" in result.stderr


def test_the_cap_stops_the_spending_and_a_later_run_asks_only_the_rest(bench, answerer):
    bench.write(BLEU, LAYERS)
    # A call may cost 0.55: 700 tokens of reply and 2,048 of reasoning. The first costs under 0.01.
    bench.set(EARMARK_EVAL_PRICES='{"sarvam-105b": [0, 200]}')
    answerer.queue(RIGHT_BLEU, RIGHT_LAYERS)
    first = bench.run("--no-judge", "--spend-cap", "0.55")
    assert [case.given.reason for case in first.cases] == [None, "spend_cap"]
    assert first.dollars == pytest.approx(first.cases[0].given.output_tokens * 200e-6)
    assert len(answerer.requests) == 1

    assert bench.run("--no-judge", "--reuse", "last").succeeded
    assert len(answerer.requests) == 2
    bench.set(EARMARK_SARVAM_MODEL="sarvam-105b-conversations")
    assert "another model or prompt" in bench.refusal("--no-judge", "--reuse", "last")


def test_a_score_is_paid_for_again_only_if_its_judge_or_golden_changed(bench, answerer, judge):
    def judge_calls(*options):
        before = len(judge.requests)
        assert bench.run(*options).succeeded
        return len(judge.requests) - before

    answerer.queue(RIGHT_BLEU)
    whole = judge_calls()
    assert judge_calls("--reuse", "last") == 0
    bench.write({**BLEU, "expected_output": "28.4 BLEU."})
    assert judge_calls("--reuse", "last") == whole
    bench.set(EARMARK_ANTHROPIC_MODEL="claude-haiku-5-5")
    assert judge_calls("--reuse", "last") == whole
    assert len(answerer.requests) == 1


def test_a_reply_that_broke_off_is_asked_again(bench, answerer):
    answerer.queue(Reply(f"{RIGHT_BLEU} {TRAINING} The", end="close"), RIGHT_BLEU)
    [case] = bench.run("--no-judge").cases
    assert case.given.outcome == "stopped" and case.breakage
    assert bench.run("--no-judge", "--reuse", "last").succeeded


def test_a_comparison_that_could_show_nothing_is_refused(bench, answerer):
    def refusal(*arguments):
        with pytest.raises(EarmarkError) as error:
            bench.command(*arguments)
        return str(error.value)

    bench.write(BLEU, LAYERS)
    answerer.queue(RIGHT_BLEU, RIGHT_LAYERS, "[none]", "[none]", "[none]")
    (bench.folder / "printed.json").write_text(bench.invoke("--no-judge", "--json").stdout)
    assert "Both runs are" in refusal("compare", "last")
    stored = bench.runs / f"{bench.run('--no-judge').id}.jsonl"
    assert "2 passed before and fail now" in bench.command("compare", "printed.json").stdout
    stored.write_text(stored.read_text().splitlines(keepends=True)[0])
    assert "ended after 0 of its 2 questions" in refusal("compare", "printed.json")
    assert "ended after 0 of its 2 questions" in refusal("baseline")
    bench.write(COST)
    bench.run("--no-judge")
    assert "no question in common" in refusal("compare", "printed.json")


def test_an_answer_outlives_a_kill_during_its_judging(bench, answerer, judge):
    answerer.queue(RIGHT_BLEU)
    judge.queue(Reply(end="stall"))
    command = [sys.executable, "-m", "earmark_cli", "eval", bench.goldens, "--paper", bench.paper]
    with subprocess.Popen(command) as process:
        try:
            judge.wait_for(requests=1, timeout=200)
        finally:
            process.kill()
    [stored] = bench.runs.glob("*.jsonl")
    with stored.open("a") as file:
        file.write('{"golden": {"quest')
    assert "0/1" in bench.command("runs").stdout
    assert bench.run("--reuse", "last").succeeded
    assert len(answerer.requests) == 1


def test_against_lists_what_passed_before_and_fails_now(bench, answerer):
    marked_up = {**LAYERS, "question": "How many <script>[red]layers\x1b[2J?"}
    bench.write(BLEU, marked_up, COST)
    answerer.queue(RIGHT_BLEU, RIGHT_LAYERS, TRAINING, RIGHT_BLEU, "[none]", TRAINING)
    before = bench.run("--no-judge")
    result = bench.invoke("--no-judge", "--against", before.id[:-2])
    assert result.exit_code == 1
    assert result.stdout.splitlines()[-2:] == [
        f"Against {before.id}, of 3 questions in both: 1 passed before and fail now, 0 are fixed.",
        "  - How many <script>[red]layers [2J? "
        "Outcome: It declined, though the paper answers this.",
    ]
    assert bench.command("compare", before.id).exit_code == 1
    assert bench.command("compare", "last", before.id).exit_code == 0
    assert "No run matches 'nothing'" in bench.refusal("--against", "nothing")
    assert len(answerer.requests) == 6

    bench.command("report", "--against", before.id, "-o", "report.html")
    page = (bench.folder / "report.html").read_text()
    assert "<script" not in page and html.escape(marked_up["question"]) in page
    assert f"<title>{before.id}: 67%</title>" in page and ": 33%</title>" in page


def test_a_run_is_uploaded_as_deepeval_would_send_it(bench, answerer, judge):
    bench.write(BLEU, *({**COST, "question": f"What did part {n} cost?"} for n in range(40)))
    answerer.queue(RIGHT_BLEU)
    with json_server({"success": True, "data": {"id": "run-1"}}) as confident:
        bench.set(EARMARK_CONFIDENT_API_KEY="loopback", EARMARK_CONFIDENT_BASE_URL=confident.url)
        run = bench.run()
        confident.statuses.append(401)
        with pytest.raises(EarmarkError, match=r"saved, but .* \(status 401\)"):
            bench.run("--reuse", "last", "--limit", "1")
    first, rest, _ = confident.requests
    assert (first.path, first.headers["CONFIDENT-API-KEY"]) == ("/v1/test-run", "loopback")
    assert first.body["hyperparameters"] == {
        "suite": "goldens",
        "provider": "sarvam",
        "model": "sarvam-105b",
        "judge": "claude-sonnet-5-6",
        "prompt_hash": run.prompt_hash,
    }
    assert (rest.method, rest.body["testRunId"], len(rest.body["testCases"])) == ("PUT", "run-1", 1)

    # Imported only now that the judge has turned DeepEval's telemetry off.
    from deepeval.test_run import TestRun

    understood = TestRun.model_validate(first.body)
    assert understood.model_dump(by_alias=True, exclude_unset=True) == first.body


def run_after(preamble, bench, *options):
    code = f"import os, sys\n{preamble}\nfrom earmark_cli.main import main\nmain()"
    command = [sys.executable, "-c", code, "eval", bench.goldens, "--paper", bench.paper, *options]
    return subprocess.run(command, capture_output=True, text=True)


def test_only_the_judge_needs_deepeval(bench, answerer):
    answerer.queue(RIGHT_BLEU)
    without = "sys.modules['deepeval'] = None"
    refused = run_after(without, bench)
    assert refused.returncode == 1 and "pip install '.[evals]'" in refused.stderr
    assert answerer.requests == []
    assert run_after(without, bench, "--no-judge").returncode == 0


def test_the_shell_cannot_turn_deepevals_reporting_on():
    environment = {"DEEPEVAL_TELEMETRY_OPT_OUT": "0", "CONFIDENT_API_KEY": "theirs", "HOME": "/"}
    quieten(environment)
    assert environment["DEEPEVAL_TELEMETRY_OPT_OUT"] == "1"
    assert environment.keys() & {"CONFIDENT_API_KEY", "HOME"} == {"HOME"}


LOOPBACK_ONLY = """
os.environ["DEEPEVAL_TELEMETRY_OPT_OUT"] = "1"
def guard(event, details):
    if event == "socket.getaddrinfo" and details[0] not in ("127.0.0.1", b"127.0.0.1"):
        os._exit(99)
sys.addaudithook(guard)
"""


def test_deepeval_calls_nobody_and_prints_nothing(bench, answerer, judge):
    answerer.queue(RIGHT_BLEU)
    done = run_after(LOOPBACK_ONLY, bench, "--json")
    assert (done.returncode, json.loads(done.stdout)["judge"]) == (0, "claude-sonnet-5-6")
    assert [line.split()[0] for line in done.stderr.splitlines() if line] == ["Run", "Report:"]
