"""Faults under `earmark serve`: SQLite, a folder of files and a Redis on a Unix socket."""

import errno
import io
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    NameObject,
    NumberObject,
)

from earmark_cli.launcher.supervisor import earmark
from tests.hosting.staging import (
    FIRST_RUN,
    HELD,
    HELD_HALF_WAY,
    PATIENT,
    SENTENCES,
    HoldingSarvam,
    assert_whole,
    audio_url,
    cleaned,
    heard,
    herons,
    post,
    until_a_sentence,
    with_a_formula,
)
from tests.support.scripts import begun
from tests.support.stack import Stack, eventually
from tests.support.vendors import Reply

pytestmark = FIRST_RUN

QUESTION = "How many herons?"
OWN_MOUNTS = ["unshare", "--user", "--map-root-user", "--mount"]


def on_a_small_disk(folder):
    """A prefix for a command that alone sees a tmpfs there. Empty where the system forbids it."""
    folder.mkdir()
    prefix = [*OWN_MOUNTS, "sh", "-c", 'mount -t tmpfs -o size=16m tmpfs "$0" && exec "$@"', folder]
    return prefix if shutil.which("unshare") and subprocess.call([*prefix, "true"]) == 0 else []


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("local")
    command = [*on_a_small_disk(folder / "data"), *earmark()]
    with HoldingSarvam() as sarvam, Stack(folder, {**sarvam.env, **PATIENT}, command) as stack:
        yield stack, sarvam


@pytest.fixture
def stack(running):
    eventually(running[0].listener.is_ready)
    return running[0]


@pytest.fixture
def sarvam(running):
    running[1].reset()
    return running[1]


@pytest.fixture
def listener(stack):
    return stack.listener


@contextmanager
def disk_full(stack, paper):
    if stack.command[0] != OWN_MOUNTS[0]:
        pytest.skip("this system does not let a user mount a tmpfs of their own")
    filler = Path(f"/proc/{stack.process.pid}/root{stack.data_dir}/filler")

    def has_short_log():
        """SQLite would go round and round in a log of full length. A deletion empties it."""
        stack.listener.delete(f"/api/papers/{post(stack.listener, herons()).json()['id']}")
        return filler.with_name("earmark.db-wal").stat().st_size < 1 << 20

    eventually(has_short_log)
    try:
        with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
            filler.write_bytes(bytes(32 << 20))
        # SQLite writes on in the room that its log already has.
        path, titles = f"/api/papers/{paper['id']}", map(str, range(10_000))
        assert any(stack.listener.patch(path, json={"title": t}).is_server_error for t in titles)
        yield
    finally:
        filler.unlink()


@contextmanager
def frozen(process):
    process.suspend()
    try:
        yield
    finally:
        process.resume()


def forms_within_forms():
    """Three kilobytes that draw ten billion shapes, each of which PDFium would keep in memory."""

    def dictionary(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer = PdfWriter()
    content, resources = b"0 0 m 9 9 l S ", dictionary()
    for _ in range(10):
        form = DecodedStreamObject()
        form.set_data(content * 10)
        box = ArrayObject(map(NumberObject, (0, 0, 9, 9)))
        form.update(dictionary(Subtype=NameObject("/Form"), BBox=box, Resources=resources))
        content, resources = b"/F Do ", dictionary(XObject=dictionary(F=writer._add_object(form)))
    page, drawing = writer.add_blank_page(612, 792), DecodedStreamObject()
    drawing.set_data(content)
    page.update(dictionary(Resources=resources, Contents=writer._add_object(drawing)))
    writer.write(file := io.BytesIO())
    return file.getvalue()


def test_a_file_that_kills_its_parser_fails_for_good_and_the_queue_goes_on(stack, listener):
    worker = stack.child("ingest")
    deadly = listener.post("/api/papers", files={"file": ("forms.pdf", forms_within_forms())})
    behind = [post(listener, herons()) for _ in range(3)]
    failed = listener.settled(deadly)
    assert failed["status"] == "failed" and "the limit" in failed["error"]
    for accepted in behind:
        assert_whole(listener.settled(accepted))
    eventually(lambda: 'earmark_queue_running{queue="ingest"} 0' in listener.get("/metrics").text)
    assert 'earmark_queue_waiting{queue="ingest"} 0' in listener.get("/metrics").text
    assert stack.child("ingest") == worker


def test_pages_are_shown_however_long_ingest_and_cleaning_are_held_up(stack, listener):
    accepted = listener.post("/api/papers", files={"file": ("paper.pdf", begun().bytes())})
    paper = listener.settled(accepted)
    with frozen(stack.child("ingest")), frozen(stack.child("clean")):
        image = listener.get(f"/api/papers/{paper['id']}/pages/1")
    assert image.headers["Content-Type"] == "image/webp"


def test_a_redis_that_dies_is_replaced_and_the_work_goes_on(stack, sarvam, listener):
    paper, worker = listener.upload(herons()), stack.child("answer")
    sarvam.chat.queue(HELD_HALF_WAY)
    with listener.asking(paper, QUESTION) as events:
        before = until_a_sentence(events)
        with frozen(stack.child("ingest")):
            accepted = [post(listener, herons()) for _ in range(3)]
            stack.child("redis").kill()
        sarvam.release()
        assert heard(before + list(events)) == (SENTENCES, "answered")
    for upload in accepted:
        assert_whole(listener.settled(upload))
    assert listener.ask(paper, QUESTION)["outcome"] == "answered"
    assert listener.get(audio_url(paper)).status_code == 200
    assert stack.child("answer") == worker


@pytest.mark.parametrize("down", [Reply(status=503), Reply(end="reset")], ids=["503", "reset"])
def test_with_the_vendor_down_each_request_ends_and_later_ones_work(sarvam, listener, down):
    usual = sarvam.chat.default, sarvam.speech.default
    sarvam.chat.default = sarvam.speech.default = down
    try:
        paper = listener.upload(with_a_formula())
        answer = listener.ask(paper, QUESTION, speak=False)
        refusal = listener.get(audio_url(paper))
        cleaning = cleaned(listener, paper)["cleaning"]
    finally:
        sarvam.chat.default, sarvam.speech.default = usual
    assert (answer["outcome"], answer["sentences"], cleaning["fell_back"]) == ("error", [], 1)
    assert refusal.status_code == 502 and "Sarvam" in refusal.json()["detail"]

    listener.post(f"/api/papers/{paper['id']}/cleaning/retry").raise_for_status()
    assert cleaned(listener, paper)["cleaning"]["fell_back"] == 0
    assert listener.ask(paper, QUESTION, speak=False)["outcome"] == "answered"
    assert listener.get(audio_url(paper)).status_code == 200


def test_a_full_disk_refuses_new_work_and_loses_none(stack, sarvam, listener):
    paper = listener.upload(herons())
    assert listener.get(audio_url(paper)).status_code == 200
    failures = stack.log.count('"service": "ingest"')
    with ExitStack() as fault:
        with frozen(stack.child("ingest")):
            accepted = post(listener, herons())
            fault.enter_context(disk_full(stack, paper))
        refusal = listener.post("/api/papers", files={"file": ("paper.md", herons())})
        assert refusal.status_code == 503 and "full" in refusal.json()["detail"]
        unheard = listener.get(paper["passages"][0]["sentences"][0]["audio_url"])
        assert unheard.status_code == 503
        assert listener.get(audio_url(paper)).status_code == 200
        eventually(lambda: stack.log.count('"service": "ingest"') > failures)
    assert_whole(listener.settled(accepted))
    assert listener.get(unheard.url).status_code == 200
    assert listener.ask(paper, QUESTION)["outcome"] == "answered"


def test_an_answer_cut_short_by_a_full_disk_is_not_begun_again(stack, sarvam, listener):
    paper = listener.upload(herons())
    sarvam.chat.queue(HELD_HALF_WAY)
    with listener.asking(paper, QUESTION) as events:
        before = until_a_sentence(events)
        with disk_full(stack, paper):
            sarvam.release()
            eventually(lambda: "AnswerQuestion could not be given up" in stack.log)
        assert heard(before + list(events)) == (SENTENCES[:1], "stopped")


def test_an_answer_ends_at_its_deadline_though_the_disk_stays_full(tmp_path):
    command = [*on_a_small_disk(tmp_path / "data"), *earmark()]
    deadline = {**PATIENT, "EARMARK_QUESTION_DEADLINE": "3"}
    with HoldingSarvam() as sarvam, Stack(tmp_path, {**sarvam.env, **deadline}, command) as stack:
        paper = stack.listener.upload(herons())
        sarvam.chat.queue(HELD)
        with stack.listener.asking(paper, QUESTION) as events, disk_full(stack, paper):
            assert heard(list(events)) == ([], "error")
