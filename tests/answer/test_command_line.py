import json
import os
import subprocess
import sys

import pytest

from tests.answer.papers import MOTHS, id_of
from tests.support.vendors import Reply, Sarvam


def earmark(*arguments, given="", env=None):
    return subprocess.run(
        [sys.executable, "-m", "earmark_cli", *map(str, arguments)],
        input=given,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **(env or {})},
    )


@pytest.fixture
def paper(tmp_path):
    (path := tmp_path / "moths.md").write_text(MOTHS)
    return path


def test_ask_quotes_the_passage_at_a_phrase(paper):
    run = earmark("ask", paper, "What is that number?", "--at", "TRAINING took", "--json")
    result = json.loads(run.stdout)
    assert (run.returncode, result["outcome"]) == (0, "quoted")
    assert {"text": "Training took 12 hours.", "audio_url": None}.items() <= (
        result["sentences"][-1].items()
    )


def test_ask_prints_checked_sentences_and_fails_with_the_vendor(paper):
    layers = id_of("identical layers")
    with Sarvam() as sarvam:
        sarvam.chat.queue(f"The encoder has six layers [{layers}].", Reply(status=402))
        answered, failed = (earmark("ask", paper, "How deep?", env=sarvam.env) for _ in range(2))
    assert answered.stdout.splitlines() == [
        f"The encoder has six layers. [{layers}]",
        f"  [{layers}] page 1, 2 Method",
    ]
    assert (failed.returncode, "out of credit" in failed.stdout) == (1, True)


@pytest.mark.parametrize(
    ("option", "cause"), [("--at=bats", "No passage holds"), ("--lang=fr", "en, hinglish")]
)
def test_ask_names_a_bad_option_in_one_line(paper, option, cause):
    run = earmark("ask", paper, "Why?", option)
    [line] = run.stderr.splitlines()
    assert (run.returncode, cause in line) == (1, True)


def test_check_gives_a_verdict_for_each_line_in_order():
    evidence = ["The encoder is a stack of 6 identical layers."]
    cases = [
        {"claim": "It has six layers.", "evidence": evidence, "label": "ignored"},
        {"claim": "Ismein aath layers hain.", "evidence": evidence, "lang": "hinglish"},
        {"claim": "It has no evidence."},
        {"claim": "The encoder is deep.", "evidence": []},
    ]
    run = earmark("check", given="\ufeff" + "\r\n\r\n".join(map(json.dumps, cases)))
    verdicts = [json.loads(line) for line in run.stdout.splitlines()]
    assert [(v["supported"], v["rule"]) for v in verdicts] == [
        *[(True, None), (False, "figure"), (False, "unreadable"), (False, "meaning")]
    ]
    assert (run.returncode, run.stderr) == (1, "earmark: Line 5: evidence: Field required\n")
