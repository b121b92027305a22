"""Faults in a hosted system: the compose file's processes, on PostgreSQL and append-only Redis."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from sqlalchemy import func, select

from earmark import jobs
from earmark.backlog import backlogs
from earmark.messages import AnswerQuestion, ReadPaper
from earmark.store.tables import JobRow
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
    resume,
    until_a_sentence,
    with_a_formula,
)
from tests.support.deployment import WORKERS, Deployment
from tests.support.stack import Listener, eventually

pytestmark = FIRST_RUN

QUESTION = "How many herons?"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with HoldingSarvam() as sarvam:
        dotenv = {**sarvam.env, **PATIENT, "EARMARK_ACCOUNTS": "open"}
        with Deployment(tmp_path_factory.mktemp("hosted"), dotenv) as system:
            yield system, sarvam, system.sign_up()


@pytest.fixture
def system(running):
    system, sarvam, _ = running
    system.start(*{"gateway", *WORKERS} - set(system.processes))
    system.wait_until_ready()
    yield system
    sarvam.release()
    eventually(lambda: jobs_left(system) == 0, 120)
    sarvam.reset()


@pytest.fixture
def sarvam(running):
    return running[1]


@pytest.fixture
def listener(running, system):
    return running[2]


@pytest.fixture
def paper(listener):
    return listener.upload(herons())


@pytest.fixture
def meanwhile():
    with ThreadPoolExecutor(8) as pool:
        yield pool.submit


def jobs_left(system):
    with system.runtime.db.read() as db:
        return db.scalar(select(func.count(JobRow.id)))


def backlog(system, queue):
    return next(row for row in backlogs(system.runtime) if row.queue == queue)


def crash(system, *names):
    system.kill(*names)
    system.start(*names)


def freeze_parsers(system, listener):
    """Holds the ingest worker's next task in mid-flight. The upload makes sure that one runs."""
    listener.upload(herons())
    for parser in psutil.Process(system.processes["ingest"].pid).children():
        parser.suspend()


def test_killing_ingest_in_mid_read_loses_no_upload(system, listener):
    freeze_parsers(system, listener)
    accepted = post(listener, herons())
    eventually(lambda: backlog(system, "ingest").running)
    crash(system, "ingest")
    assert_whole(listener.settled(accepted))


def test_ingest_replaces_a_process_that_is_killed_in_mid_read(system, listener):
    freeze_parsers(system, listener)
    accepted = post(listener, herons())
    eventually(lambda: backlog(system, "ingest").running)
    for child in psutil.Process(system.processes["ingest"].pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.kill()
    assert_whole(listener.settled(accepted))


def test_killing_clean_in_mid_batch_still_cleans_it(system, sarvam, listener):
    sarvam.chat.queue(HELD)
    paper = listener.upload(with_a_formula())
    sarvam.chat.wait_for(requests=1, timeout=60)
    crash(system, "clean")
    paper = cleaned(listener, paper)
    assert paper["cleaning"] == {"total": 1, "done": 1, "fell_back": 0}
    assert "w sub i" in paper["passages"][-1]["sentences"][0]["spoken"]


def test_killing_answer_in_mid_answer_ends_it_with_nothing_doubled(system, sarvam, listener, paper):
    sarvam.chat.queue(HELD_HALF_WAY)
    with listener.asking(paper, QUESTION) as events:
        before = until_a_sentence(events)
        crash(system, "answer")
        after = list(events)
    assert heard(before + after) == (SENTENCES[:1], "stopped")
    assert (after[-1]["reason"], len(sarvam.chat.requests)) == ("broke", 1)
    assert listener.ask(paper, QUESTION)["outcome"] == "answered"


def test_killing_speech_in_mid_sentence_only_delays_it(system, sarvam, listener, paper, meanwhile):
    sarvam.speech.queue(HELD, HELD, HELD)
    replies = [sentence["audio_url"] for sentence in listener.ask(paper, QUESTION)["sentences"]]
    waiting = [meanwhile(listener.get, url) for url in (audio_url(paper), *replies)]
    sarvam.speech.wait_for(requests=3, timeout=60)
    crash(system, "speech")
    assert [clip.result().headers["Content-Type"] for clip in waiting] == ["audio/mpeg"] * 3


def test_a_worker_told_to_stop_finishes_its_answer_first(system, sarvam, listener, paper):
    sarvam.chat.queue(HELD_HALF_WAY)
    with listener.asking(paper, QUESTION) as events:
        before = until_a_sentence(events)
        worker = system.processes["answer"]
        worker.send_signal(signal.SIGTERM)
        eventually(lambda: backlog(system, "answer").workers == 0)
        sarvam.release()
        assert heard(before + list(events)) == (SENTENCES, "answered")
    assert worker.wait(60) == 0
    system.kill("answer")


def test_an_answer_and_an_upload_come_through_a_redis_restart(system, sarvam, listener, paper):
    sarvam.chat.queue(HELD_HALF_WAY)
    with listener.asking(paper, QUESTION) as events:
        before = until_a_sentence(events)
        system.kill("redis")
        try:
            accepted = post(listener, herons())
            assert listener.get("/readyz").json()["redis"] is False
            sarvam.release()
            answer = before + list(events)
        finally:
            system.start_redis()
    assert heard(answer) == (SENTENCES, "answered")
    assert_whole(listener.settled(accepted))
    assert listener.get(answer[-2]["audio_url"]).status_code == 200


def test_tasks_wiped_from_redis_are_found_again(system, listener, paper):
    system.kill("ingest")
    accepted = [post(listener, herons()) for _ in range(3)]
    eventually(lambda: system.runtime.bus.depth("ingest") >= 2)
    system.runtime.bus.redis.flushall()
    system.start("ingest")
    for upload in accepted:
        assert_whole(listener.settled(upload))
    assert listener.ask(paper, QUESTION)["outcome"] == "answered"


def test_a_stream_resumes_after_the_gateway_is_killed(system, sarvam, listener, paper):
    sarvam.chat.queue(HELD_HALF_WAY)
    with listener.asking(paper, QUESTION) as events:
        before = until_a_sentence(events)
        system.kill("gateway")
    sarvam.release()
    system.start("gateway")
    system.wait_until_ready()
    assert heard(resume(listener, before)) == (SENTENCES, "answered")


def test_two_gateways_are_one_system(system, sarvam, listener, paper, meanwhile):
    system.start("gateway-2")
    system.wait_until_ready("gateway-2")
    url = f"http://127.0.0.1:{system.ports['gateway-2']}"
    with Listener(url, cookies=listener.cookies) as other:
        text = herons()
        uploads = [meanwhile(each.upload, text) for each in (listener, other) * 2]
        assert len({upload.result()["id"] for upload in uploads}) == 1

        clips = [meanwhile(each.get, audio_url(paper)) for each in (listener, other) * 4]
        assert {clip.result().status_code for clip in clips} == {200}
        assert len(sarvam.speech.requests) == 1

        sarvam.chat.queue(HELD_HALF_WAY)
        with listener.asking(paper, QUESTION) as events:
            before = until_a_sentence(events)
            elsewhere = meanwhile(resume, other, before)
            other.post(f"/api/questions/{before[0]['id']}/cancel").raise_for_status()
            assert before + list(events) == elsewhere.result()
        assert heard(elsewhere.result()) == (SENTENCES[:1], "stopped")
    system.kill("gateway-2")


def test_a_task_delivered_twice_is_done_once(system, sarvam, listener, paper):
    def deliver(message):
        task = (message.task_name(), message.model_dump(), message.queue, 0)
        system.runtime.bus.deliver([], [task, task])
        eventually(lambda: system.runtime.bus.depth(message.queue) == 0)

    sarvam.chat.queue(HELD_HALF_WAY)
    with listener.asking(paper, QUESTION) as events:
        before = until_a_sentence(events)
        deliver(AnswerQuestion(paper_id=paper["id"], question_id=before[0]["id"]))
        deliver(ReadPaper(paper_id=paper["id"]))
        # As if the worker had died between saving the paper and saying so.
        with system.runtime.db.write() as tx:
            jobs.enqueue(tx, ReadPaper(paper_id=paper["id"]))
        eventually(lambda: not any(backlog(system, "ingest")[2:]))
        sarvam.release()
        assert heard(before + list(events)) == (SENTENCES, "answered")
    assert len(sarvam.chat.requests) == 1
    assert_whole(listener.get(f"/api/papers/{paper['id']}").json())


def test_requests_are_refused_while_postgresql_is_down_and_no_upload_is_lost(system, listener):
    system.kill("ingest")
    accepted = post(listener, herons())
    system.postgres.crash()
    try:
        system.start("ingest")
        refusal = listener.get("/api/papers")
        assert (refusal.status_code, "Retry-After" in refusal.headers) == (503, True)
        eventually(lambda: system.runtime.bus.depth("ingest") == 0)
        whole_lines = system.log("gateway").split("\n")[:-1]
        assert "The store failed" in [json.loads(line)["message"] for line in whole_lines]
        assert system.postgres.password not in system.log("gateway") + system.log("ingest")
    finally:
        system.postgres.start()
    paper = listener.settled(accepted)
    assert_whole(paper)
    assert listener.ask(paper, QUESTION)["outcome"] == "answered"


def test_papers_deleted_under_running_tasks_leave_nothing(system, listener, meanwhile):
    def delete_in_mid_answer():
        paper = listener.upload(with_a_formula())
        with listener.asking(paper, QUESTION) as events:
            next(events)
            assert listener.delete(f"/api/papers/{paper['id']}").status_code == 204
            assert list(events)[-1]["type"] == "done"
        return paper["id"]

    deleted = {each.result() for each in [meanwhile(delete_in_mid_answer) for _ in range(16)]}
    eventually(lambda: not deleted & set(system.runtime.blobs.paper_ids()))
    assert "deadlock" not in (system.postgres.folder / "log").read_text()
