"""The gateway in the test's own process, where a job runs only when the test runs it."""

import io

import av
import pytest
from fastapi.testclient import TestClient
from sqlalchemy import select

from earmark.events import AnswerSentence
from earmark.store import questions
from earmark.store.tables import JobRow, QuestionRow
from earmark_gateway.app import create_app
from earmark_gateway.questions.asking import ask_typed
from earmark_gateway.questions.schemas import TypedQuestion
from earmark_ingest.pipeline import read_paper
from earmark_speech.tasks import HANDLERS
from tests.support.vendors import Reply
from tests.support.work import store_paper, work_off

PAPER = b"# Herons\n\n## Method\n\nWe counted herons. They stood still.\n"
CHARACTERS = len("Herons.Method.We counted herons.They stood still.")


@pytest.fixture
def settings(settings, sarvam):
    here = {"data_dir": settings.data_dir, "redis_url": settings.redis_url}
    return sarvam.settings(**here, question_deadline=0.1)


@pytest.fixture
def client(runtime):
    return TestClient(create_app(runtime), base_url="http://localhost")


@pytest.fixture
def paper(runtime):
    passages = read_paper(PAPER, "paper.md", runtime.settings).passages
    return store_paper(runtime, passages, title='Herons/"Égrets"')


@pytest.fixture
def exports(paper):
    return f"/api/papers/{paper.id}/exports"


def test_a_question_that_no_worker_takes_ends_at_the_deadline(client, paper):
    with client:
        answer = client.post(f"/api/papers/{paper.id}/questions", json={"question": "Why?"}).json()
    assert [event["type"] for event in answer["events"]] == ["question", "done"]
    assert (answer["outcome"], answer["events"][-1]["reason"]) == ("error", "deadline")
    assert answer["events"][-1]["audio_url"]


def test_only_an_answers_first_sentence_is_spoken_unasked(runtime, sarvam, paper):
    question_id = ask_typed(runtime, paper, TypedQuestion(question="Why?"))
    with runtime.db.write() as tx:
        for text in ("First.", "Second.", "Third."):
            sentence = AnswerSentence(text=text, spoken=text, cites=["p3"])
            questions.record(tx, tx.get(QuestionRow, question_id), sentence)
    work_off(runtime, HANDLERS)
    assert [request.body["text"] for request in sarvam.speech.requests] == ["First."]


def test_a_recording_that_is_too_large_is_told_the_limit(client, paper):
    refusal = client.post(f"/api/papers/{paper.id}/questions", files={"audio": bytes(17 << 20)})
    assert refusal.status_code == 413 and "16 MB" in refusal.json()["detail"]


@pytest.mark.parametrize(("form", "media_type"), [("m4b", "audio/mp4"), ("mp3", "audio/mpeg")])
def test_an_audiobook_is_priced_made_and_downloaded(runtime, client, exports, form, media_type):
    estimate = client.get(f"{exports}/estimate").json()
    assert (estimate["paid"], estimate["characters"]) == (True, CHARACTERS)
    assert estimate["rupees"] == round(CHARACTERS * 0.003, 2)

    started = client.post(exports, json={"format": form}).json()
    path = f"/api/exports/{started['id']}"
    assert client.post(exports, json={"format": form}).json() == started
    assert client.get(f"{path}/file").status_code == 409
    work_off(runtime, HANDLERS)

    ready = client.get(path).json()
    assert (ready["status"], ready["done"], ready["total"]) == ("ready", 4, 4)
    book = client.get(ready["file_url"])
    assert (book.headers["Content-Type"], len(book.content)) == (media_type, ready["size"])
    assert book.headers["Content-Disposition"].endswith(f"''Herons%20%C3%89grets.{form}")
    with av.open(io.BytesIO(book.content)) as file:
        assert file.chapters()[-1]["metadata"]["title"] == "Method"
    part = client.get(ready["file_url"], headers={"Range": "bytes=10-19"})
    assert (part.status_code, part.content) == (206, book.content[10:20])
    assert client.get(f"{exports}/estimate").json()["characters"] == 0


def test_a_failed_audiobook_names_the_cause_and_is_replaced(runtime, sarvam, client, exports):
    sarvam.speech.queue(Reply(status=402))
    failed = client.post(exports).json()
    work_off(runtime, HANDLERS)
    refusal = client.get(f"/api/exports/{failed['id']}/file")
    assert refusal.status_code == 409 and "credit" in refusal.json()["detail"]

    again = client.post(exports).json()
    work_off(runtime, HANDLERS)
    listed = client.get(exports).json()["items"]
    assert [(item["id"], item["status"]) for item in listed] == [(again["id"], "ready")]


def test_deleting_an_audiobook_stops_it(runtime, sarvam, client, exports):
    path = f"/api/exports/{client.post(exports).json()['id']}"
    client.delete(path).raise_for_status()
    work_off(runtime, HANDLERS)
    assert (client.get(path).status_code, sarvam.speech.requests) == (404, [])


def test_a_misspelt_free_voice_does_not_start_a_paid_audiobook(runtime, client, exports):
    refusal = client.post(exports, json={"voice": "jon"})
    assert refusal.status_code == 422 and "john" in refusal.json()["detail"]
    with runtime.db.read() as db:
        assert db.scalars(select(JobRow)).all() == []
