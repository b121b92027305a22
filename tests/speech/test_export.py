import io
import os
import subprocess

import av
import pytest
from sqlalchemy import delete, select

from earmark import jobs
from earmark.handlers import handle
from earmark.messages import StartExport
from earmark.store import blobs
from earmark.store.tables import ExportRow, JobRow, new_id
from earmark_cli.launcher.supervisor import earmark
from earmark_ingest.pipeline import read_paper
from earmark_speech import audio
from earmark_speech.export.plan import PART_CHARACTERS, plan_parts
from earmark_speech.speaking import RATE
from earmark_speech.tasks import HANDLERS
from tests.support.vendors import Reply
from tests.support.work import work_off

TITLE = "Smäll; Models = & Large"
SENTENCES = 9


def start(runtime, paper, form="m4b"):
    with runtime.db.write() as tx:
        export = ExportRow(id=new_id(), paper_id=paper.id, format=form, voice="shubh")
        tx.add(export)
        jobs.enqueue(tx, StartExport(paper_id=paper.id, export_id=export.id))
    return export.id


def row(runtime, export_id):
    with runtime.db.read() as db:
        return db.get(ExportRow, export_id)


def step(runtime):
    """Run the one job that is waiting, and return it."""
    with runtime.db.read() as db:
        job = db.scalars(select(JobRow)).one()
    handler = next(one for one in HANDLERS if one.message.task_name() == job.name)
    handle(runtime, handler, handler.message.model_validate(job.payload))
    return job


def files(runtime, paper):
    return [blob["path"] for blob in runtime.blobs.store.list(f"{paper.id}/exports").collect()]


def assert_is_the_book(data):
    samples = audio.decode(data, RATE)
    with av.open(io.BytesIO(data)) as book:
        assert book.metadata["title"] == TITLE
        assert book.duration / av.time_base == pytest.approx(len(samples) / RATE, abs=0.2)
        chapters = book.chapters()
    assert [chapter["metadata"]["title"] for chapter in chapters] == [TITLE, "Abstract", "Method"]
    for chapter in chapters:
        start = int(chapter["start"] * chapter["time_base"] * RATE)
        pause, words = samples[start : start + RATE // 2], samples[start : start + 3 * RATE // 2]
        assert abs(pause).max() < 0.01 < abs(words).max()
    end = chapters[-1]["end"] * chapters[-1]["time_base"]
    assert float(end) == pytest.approx(len(samples) / RATE, abs=0.2)


@pytest.mark.parametrize("form", ["m4b", "mp3"])
def test_an_export_is_short_background_tasks_with_progress(hosted, sarvam, paper, form):
    runtime = hosted()
    export_id, progress = start(runtime, paper, form), []
    while row(runtime, export_id).status == "queued":
        assert step(runtime).priority == 9
        progress.append(row(runtime, export_id).done)
    export, name = row(runtime, export_id), blobs.export(paper.id, export_id)
    assert (progress, export.total) == ([0, 1, 4, SENTENCES, SENTENCES], SENTENCES)
    assert files(runtime, paper) == [name]
    assert export.size == runtime.blobs.size(name)
    assert_is_the_book(runtime.blobs.get(name))
    assert not any("Smith" in request.body["text"] for request in sarvam.speech.requests)


def test_a_second_export_comes_from_the_cache(hosted, sarvam, paper):
    runtime = hosted()
    for form in ("m4b", "mp3"):
        export_id = start(runtime, paper, form)
        work_off(runtime, HANDLERS)
        assert (row(runtime, export_id).status, len(sarvam.speech.requests)) == ("ready", SENTENCES)


def test_a_failed_export_names_the_cause_and_leaves_nothing(hosted, sarvam, paper):
    runtime = hosted()
    sarvam.speech.queue(Reply(), Reply(), Reply(status=402))
    export_id = start(runtime, paper)
    work_off(runtime, HANDLERS)
    export = row(runtime, export_id)
    assert (export.status, files(runtime, paper)) == ("failed", [])
    assert "no credit" in export.error


def test_an_export_takes_half_of_the_rate_limit_and_then_waits(hosted, sarvam, paper):
    runtime = hosted(sarvam_rpm=6)
    export_id = start(runtime, paper)
    work_off(runtime, HANDLERS)
    assert (row(runtime, export_id).status, len(sarvam.speech.requests)) == ("queued", 3)
    with runtime.db.read() as db:
        assert db.scalars(select(JobRow.attempts)).one() == 0


def test_a_deleted_export_stops_and_leaves_nothing(hosted, sarvam, paper):
    runtime = hosted()
    start(runtime, paper)
    step(runtime), step(runtime)
    with runtime.db.write() as tx:
        tx.execute(delete(ExportRow))
    work_off(runtime, HANDLERS)
    assert (files(runtime, paper), len(sarvam.speech.requests)) == ([], 1)


def test_a_long_chapter_is_many_parts_that_leave_nothing_out(settings):
    text = "# Title\n\n## One\n\n" + "\n\n".join(f"This is sentence {n} of it." for n in range(300))
    parts = plan_parts(read_paper(text.encode(), "long.md", settings))
    assert [part.chapter for part in parts if part.chapter] == ["Title", "One"]
    assert [n for part in parts for n in range(part.first, part.last + 1)] == list(range(302))
    assert max(part.sentences for part in parts) <= PART_CHARACTERS / 20


def export(*words, env=None):
    return subprocess.run(
        [*earmark(), "export", *words],
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )


def test_the_command_makes_a_book_with_no_key(paper_file, tmp_path):
    book = tmp_path / "a: b.M4B"
    assert export(paper_file, "-o", book).stdout == f"{book}\n"
    assert_is_the_book(book.read_bytes())
    assert set(tmp_path.iterdir()) == {paper_file, book}


def test_the_command_prices_the_job_and_resumes_without_paying_twice(paper_file, tmp_path, sarvam):
    book = tmp_path / "book.mp3"
    sarvam.speech.default = lambda asked: Reply(status=402 if "Drop" in asked.body["text"] else 200)
    failed = export(paper_file, "-o", book, env=sarvam.env)
    total = sum(len(request.body["text"]) for request in sarvam.speech.requests)
    assert (failed.returncode, book.exists()) == (1, False)
    assert failed.stderr.splitlines() == [
        f"Sarvam will speak {total} characters, for about {total * 0.003:.2f} rupees.",
        "earmark: Sarvam says that the server's key has no credit left.",
    ]
    sarvam.speech.default = Reply()
    sarvam.speech.reset()
    assert export(paper_file, "-o", book, env=sarvam.env).returncode == 0
    assert len(sarvam.speech.requests) == 1
    assert_is_the_book(book.read_bytes())


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("book.wav", [], "must end in .m4b or .mp3"),
        ("absent/book.mp3", [], "a folder that exists"),
        ("book.mp3", ["--voice", "shubh"], "Choose from ljspeech"),
    ],
)
def test_the_command_refuses_in_one_line(paper_file, tmp_path, name, options, cause):
    refused = export(paper_file, "-o", tmp_path / name, *options)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert cause in refused.stderr
