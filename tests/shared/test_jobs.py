import errno
import io
import os
import threading
import time

import pytest
from sqlalchemy import delete, select, update

from earmark import jobs
from earmark.backlog import backlogs
from earmark.handlers import Handler, Later, handle
from earmark.messages import Message, SpeakNarration, StartExport
from earmark.runtime import Runtime
from earmark.store import blobs
from earmark.store.tables import LOCAL_OWNER, JobRow, PaperRow, UserRow
from earmark_gateway.papers.library import add_file
from tests.support.stack import eventually
from tests.support.work import store_paper

pytestmark = pytest.mark.usefixtures("each_database")


class Chore(Message):
    queue = "ingest"
    page: int


@pytest.fixture
def message(runtime):
    message = Chore(paper_id=store_paper(runtime).id, page=1)
    enqueue(runtime, message)
    return message


def enqueue(runtime, *messages):
    with runtime.db.write() as tx:
        for message in messages:
            jobs.enqueue(tx, message)


def rows(runtime):
    with runtime.db.read() as db:
        return db.scalars(select(JobRow).order_by(JobRow.created_at)).all()


def a_minute_passes(runtime):
    with runtime.db.write() as tx:
        earlier = {"sent_at": JobRow.sent_at - 60, "leased_until": JobRow.leased_until - 60}
        tx.execute(update(JobRow).values(earlier))
    jobs.resend_lost(runtime.db, runtime.bus.depth)


def test_the_same_message_twice_is_one_task(runtime, message):
    enqueue(runtime, message)
    assert runtime.bus.depth("ingest") == 1


def test_two_stores_on_one_redis_see_only_their_own_tasks_and_workers(runtime, message, tmp_path):
    def seen_with(**changes):
        bus = Runtime(runtime.settings.model_copy(update=changes)).bus
        return bus.depth("ingest"), bus.workers()["ingest"]

    runtime.bus.report_alive("ingest", "ours", 600)
    (tmp_path / "link").symlink_to(runtime.settings.private_folder())
    assert seen_with(data_dir=tmp_path / "link") == (1, 1)
    assert seen_with(data_dir=tmp_path / "other", database_url=None) == (0, 0)
    assert seen_with(database_url="postgresql://127.0.0.1:9/other") == (0, 0)


@pytest.mark.parametrize("each_database", ["sqlite"], indirect=True)
def test_an_upload_waits_for_the_disk_and_a_question_does_not(runtime, monkeypatch):
    forced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: forced.append(os.fstat(descriptor).st_ino))
    paper = add_file(runtime, LOCAL_OWNER, "paper.md", io.BytesIO(b"# Herons"))
    runtime.blobs.put(blobs.recording(paper.id, "q"), b".")
    enqueue(runtime, SpeakNarration(paper_id=paper.id, key="k"))
    in_order = (f"blobs/{paper.id}/source", f"blobs/{paper.id}", "blobs", "earmark.db-wal")
    assert forced == [(runtime.settings.data_dir / name).stat().st_ino for name in in_order]


def test_nothing_is_sent_when_the_transaction_fails(runtime):
    paper = store_paper(runtime)
    with pytest.raises(ZeroDivisionError), runtime.db.write() as tx:
        jobs.enqueue(tx, Chore(paper_id=paper.id, page=1))
        raise ZeroDivisionError
    assert (rows(runtime), runtime.bus.depth("ingest")) == ([], 0)


def test_a_task_delivered_to_many_workers_runs_once(runtime, message):
    runs = []
    handler = Handler(Chore, lambda _, got: runs.append(got))
    workers = [threading.Thread(target=handle, args=(runtime, handler, message)) for _ in range(8)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert (runs, rows(runtime)) == ([message], [])


def test_a_backlog_that_redis_still_holds_is_not_sent_again(runtime, message):
    a_minute_passes(runtime)
    assert runtime.bus.depth("ingest") == 1


def test_a_task_that_redis_lost_is_sent_again(runtime, message):
    runtime.bus.redis.flushall()
    a_minute_passes(runtime)
    assert runtime.bus.depth("ingest") == 1


def test_a_task_that_keeps_killing_its_worker_is_given_up_without_another_run(runtime, message):
    for _ in range(message.attempts):
        with runtime.db.write() as tx:
            assert jobs.claim(tx, message)
        a_minute_passes(runtime)
    calls = []
    handler = Handler(Chore, lambda *_: calls.append("run"), lambda *_: calls.append("end"))
    handle(runtime, handler, message)
    assert (calls, rows(runtime)) == (["end"], [])


def test_failures_use_up_attempts_and_waiting_does_not(runtime, message):
    outcomes = [Later(1), Later(1), ValueError(), Later(1), ValueError(), ValueError()]
    given_up = []

    def run(*_):
        raise outcomes.pop(0)

    while rows(runtime):
        handle(runtime, Handler(Chore, run, lambda _, got: given_up.append(got)), message)
        a_minute_passes(runtime)
    assert (outcomes, given_up) == ([], [message])


def test_a_worker_that_stalled_cannot_end_the_attempt_that_replaced_it(runtime, message):
    with runtime.db.write() as tx:
        stalled = jobs.claim(tx, message)
    a_minute_passes(runtime)
    with runtime.db.write() as tx:
        assert jobs.claim(tx, message).attempt == 2
    (before,) = rows(runtime)
    with runtime.db.write() as tx:
        jobs.renew(tx, [stalled])
        jobs.postpone(tx, stalled, 0, failed=False)
        jobs.finish(tx, stalled)
    (after,) = rows(runtime)
    assert (after.attempts, after.leased_until, tx.news) == (2, before.leased_until, [])


def test_a_running_task_keeps_its_lease(runtime, message):
    renewed = []

    def run(*_):
        first = rows(runtime)[0].leased_until
        renewed.append(eventually(lambda: rows(runtime)[0].leased_until > first))

    handle(runtime, Handler(Chore, run), message)
    assert renewed == [True]


def disk_is_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_costs_an_upload_no_attempts(runtime, message):
    for _ in range(message.attempts + 1):
        handle(runtime, Handler(Chore, disk_is_full), message)
        a_minute_passes(runtime)
    assert [job.attempts for job in rows(runtime)] == [0]


def test_a_full_disk_does_not_have_a_vendor_paid_without_end(runtime):
    message = SpeakNarration(paper_id=store_paper(runtime).id, key="k")
    enqueue(runtime, message)
    for _ in range(message.attempts):
        handle(runtime, Handler(SpeakNarration, disk_is_full), message)
        a_minute_passes(runtime)
    assert rows(runtime) == []


@pytest.mark.parametrize(("give_up", "left"), [(disk_is_full, 1), (lambda *_: 1 / 0, 0)])
def test_giving_up_waits_for_the_store_but_not_for_a_bug(runtime, message, give_up, left):
    runs = []
    for _ in range(message.attempts + 2):
        handle(runtime, Handler(Chore, lambda *_: runs.append(1) or 1 / 0, give_up), message)
        a_minute_passes(runtime)
    assert (len(runs), len(rows(runtime))) == (message.attempts, left)


def test_the_backlog_counts_what_waits_and_for_how_long(runtime, message):
    enqueue(runtime, *(message.model_copy(update={"page": page}) for page in (2, 3)))
    with runtime.db.write() as tx:
        tx.execute(update(JobRow).values(created_at=time.time() - 3600))
        jobs.claim(tx, message)
    runtime.bus.report_alive("ingest", "living", 600)
    runtime.bus.report_alive("ingest", "dead", 0)
    ingest, _, clean, *_ = backlogs(runtime)
    assert (ingest[:4], ingest.wait_seconds // 3600) == (("ingest", 1, 1, 2), 1)
    assert clean == ("clean", 0, 0, 0, 0)


def test_a_task_for_a_paper_deleted_meanwhile_leaves_no_blob(runtime, message):
    def run(*_):
        with runtime.db.write() as tx:
            tx.execute(delete(PaperRow))
        runtime.blobs.put(f"{message.paper_id}/pages/1.webp", b"late")

    handle(runtime, Handler(Chore, run), message)
    assert runtime.blobs.store.list().collect() == []


def test_one_listeners_backlog_goes_behind_anothers_first_task(runtime):
    with runtime.db.write() as tx:
        tx.add(UserRow(id="other"))
    busy, other = store_paper(runtime), store_paper(runtime, owner="other")
    enqueue(runtime, *(Chore(paper_id=busy.id, page=page) for page in range(11)))
    enqueue(runtime, Chore(paper_id=other.id, page=1))
    enqueue(runtime, StartExport(paper_id=other.id, export_id="e"))
    assert [job.priority for job in rows(runtime)] == [0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 8, 0, 9]


def test_two_long_backlogs_take_turns(runtime):
    with runtime.db.write() as tx:
        tx.add(UserRow(id="other"))
    busy, other = store_paper(runtime), store_paper(runtime, owner="other")
    enqueue(runtime, *(Chore(paper_id=busy.id, page=page) for page in range(60)))
    enqueue(runtime, *(Chore(paper_id=other.id, page=page) for page in range(20)))
    ran = []
    handler = Handler(Chore, lambda _, got: ran.append(got.paper_id))
    name = runtime.bus.own("ingest")
    with runtime.bus.celery.connection() as broker, broker.SimpleQueue(name) as queue:
        while runtime.bus.depth("ingest"):
            _, payload, _ = (task := queue.get_nowait()).payload
            handle(runtime, handler, Chore.model_validate(payload))
            task.ack()
    assert (ran[:40], len(ran)) == ([busy.id, other.id] * 20, 80)
