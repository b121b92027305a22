import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from earmark.errors import EarmarkError
from earmark.settings import Settings
from earmark_evals.runs.records import Run
from earmark_evals.suites.loading import load_suite
from tests.evals.scripted import BLEU, PAPER


def test_the_sample_runs_with_no_key_and_no_download(bench):
    run = Run.model_validate_json(bench.command("--json").stdout)
    assert (run.suite, run.provider, run.judge, run.dollars) == ("sample", "local", None, 0)
    assert [case.why for case in run.cases if case.golden.lang == "en" and not case.passed] == []
    assert len(run.cases) == 10


def test_every_attention_golden_finds_its_passages_in_the_fetched_paper(shared, tmp_path):
    served = tmp_path / "pdf" / "1706.03762v7"
    served.parent.mkdir()
    served.symlink_to(shared / "papers" / "labelled" / "attention.pdf")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as arxiv:
        threading.Thread(target=arxiv.handle_request, daemon=True).start()
        url = f"http://127.0.0.1:{arxiv.server_port}"
        tasks = load_suite(
            "attention", None, Settings(arxiv_base_url=url, cache_dir=tmp_path)
        ).tasks
    assert len(tasks) >= 30
    assert all(bool(task.evidence) == task.golden.answerable for task in tasks)
    assert {task.golden.labelled_by for task in tasks} == {"model"}
    in_tables = [task for task in tasks if task.golden.kind == "table"]
    assert {t.paper.by_id[id_].kind for t in in_tables for id_ in t.evidence} == {"table"}


def test_with_arxiv_away_it_says_what_to_do(tmp_path):
    with pytest.raises(EarmarkError, match="give it with --pdf"):
        load_suite("attention", None, Settings(cache_dir=tmp_path))


@pytest.mark.parametrize(
    ("goldens", "message"),
    [
        ([{**BLEU, "passage_contains": "no such words"}], "holds the phrase 'no such words'"),
        ([{**BLEU, "evidence": ["?"]}], "holds the phrase '?'"),
        ([BLEU, {**BLEU, "lang": "klingon"}], "line 2: lang: Input should be 'en' or 'hinglish'"),
        ([{**BLEU, "evidense": []}], "line 1: evidense: Extra inputs"),
        ([{**BLEU, "question": " "}], "line 1: question:"),
        ([BLEU, BLEU], "line 2: an earlier line asks the same"),
        ([], "holds no questions"),
    ],
)
def test_a_bad_golden_fails_before_anything_is_asked(bench, answerer, goldens, message):
    bench.write(*goldens)
    assert message in bench.refusal()
    assert answerer.requests == []


def test_goldens_may_be_saved_as_windows_saves_them(bench):
    bench.goldens.write_bytes(f"\ufeff{json.dumps(BLEU)}\r\n\r\n".encode())
    assert bench.run().succeeded


def test_marked_evidence_and_declining_are_scored_with_no_judge(bench, answerer, judge):
    layers, bleu, training = PAPER.split("\n\n")[1:4]

    def question(text, *evidence, unanswerable=False, table=False):
        marks = {"unanswerable": unanswerable, "uses_figure_or_table": table}
        return {"question": text, "answers": [], "evidence": evidence, **marks}

    sections = [{"heading": "Results ::: Main", "paragraphs": [layers, bleu, training]}]
    questions = [
        question("How deep is it?", layers),
        question("How good is it?", bleu),
        question("How fast is it?", training, table=True),
        question("Is it unmarked?"),
        question("Who paid?", unanswerable=True),
    ]
    bench.write({"id": "1", "title": "A", "sections": sections, "questions": questions})
    deep, good = "The encoder has 6 layers [p3].", f"{bleu} [p4]"
    answerer.queue(deep, f"{deep} {good}", deep, "[none]")
    run = Run.model_validate_json(bench.command(bench.goldens, "--json").stdout)
    assert run.tallies() == [
        ("figure or table", 1, 0, 0, 0, 0),
        ("text", 2, 2, 0, 2, 1),
        ("unanswerable", 1, 1, 1, 0, 0),
    ]
    assert judge.requests == []
