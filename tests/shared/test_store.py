import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, select, text

from earmark.errors import EarmarkError
from earmark.events import AnswerSentence, Done, Question
from earmark.paper import Box, Passage, Sentence
from earmark.runtime import Runtime
from earmark.store import papers, questions
from earmark.store.tables import ClipRow, JobRow, PaperRow, QuestionRow, Table
from earmark.voices import voices_of
from tests.support.work import store_paper

pytestmark = pytest.mark.usefixtures("each_database")


def passage(number, text, narrated=True):
    boxes = [Box(2, 0.1, 0.2, 0.3, 0.4)]
    sentence = Sentence(id=f"p{number}s1", text=text, spoken=text, page=2, boxes=boxes)
    return Passage(
        id=f"p{number}",
        kind="paragraph",
        section="Method",
        page=2,
        text=text,
        narrated=narrated,
        sentences=[sentence],
    )


@pytest.fixture
def question(runtime):
    paper = store_paper(runtime, [passage(1, "There are 6 layers.")])
    with runtime.db.write() as tx:
        row = QuestionRow(
            owner_id=paper.owner_id, paper_id=paper.id, text="How many?", lang="en", deadline=0
        )
        tx.add(row)
        tx.flush()
        questions.record(tx, row, Question(id=row.id))
    return row


def events(runtime, question):
    with runtime.db.read() as db:
        return [event for _, event in questions.events_after(db, question.id, 0)]


def test_the_migrations_make_the_tables_that_the_code_expects(runtime):
    with runtime.db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Table.metadata) == []


def test_a_database_from_a_later_version_is_left_alone(runtime):
    with runtime.db.write() as tx:
        tx.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(EarmarkError, match="newer Earmark"):
        runtime.db.migrate()


def test_a_bad_address_is_refused_without_repeating_its_password(settings):
    with pytest.raises(EarmarkError, match="EARMARK_DATABASE_URL") as refusal:
        Runtime(settings.model_copy(update={"database_url": "postgresql://me:hunter2@host:port"}))
    assert "hunter2" not in str(refusal.value)


def test_deleting_a_paper_in_mid_answer_does_not_deadlock(runtime, question):
    has_question = threading.Event()
    question.voice = voices_of("local")[0].id

    def answer():
        with runtime.db.write() as tx:
            questions.record(tx, question, Question(id=question.id))
            has_question.set()
            time.sleep(0.3)
            said = AnswerSentence(text="6.", spoken="Six.", cites=["p1"])
            return questions.record(tx, question, said)

    with ThreadPoolExecutor() as pool:
        answering = pool.submit(answer)
        has_question.wait()
        with runtime.db.write(alone=True) as tx:
            tx.execute(delete(PaperRow))
    assert answering.result()
    with runtime.db.read() as db:
        assert [db.scalar(select(table)) for table in (QuestionRow, ClipRow, JobRow)] == [None] * 3


@pytest.mark.parametrize("each_database", ["sqlite"], indirect=True)
def test_a_deleted_papers_text_is_gone_from_sqlites_files(runtime):
    def is_on_disk():
        files = runtime.settings.data_dir.glob("earmark.db*")
        return b"412 herons" in subprocess.check_output(["cat", *files])

    store_paper(runtime, [passage(1, "We counted 412 herons.")])
    assert is_on_disk()
    with runtime.db.write(alone=True) as tx:
        tx.execute(delete(PaperRow))
    assert not is_on_disk()


def test_writers_at_once_number_events_without_gap_or_repeat(runtime, question):
    def record(_):
        with runtime.db.write() as tx:
            questions.record(tx, question, Question(id=question.id))

    with ThreadPoolExecutor(30) as pool:
        list(pool.map(record, range(60)))
    with runtime.db.read() as db:
        assert [n for n, _ in questions.events_after(db, question.id, 0)] == list(range(1, 62))


def test_every_row_is_deleted_with_its_owner():
    def reaches_users(table):
        parents = [key.column.table for key in table.foreign_keys if key.ondelete == "CASCADE"]
        return table.name == "users" or any(map(reaches_users, parents))

    unowned = [table.name for table in Table.metadata.sorted_tables if not reaches_users(table)]
    assert unowned == ["spending"]


def test_a_script_saved_in_parts_loads_whole_and_in_order(runtime):
    script = [passage(n, "Fifteen letters", narrated=n % 2 == 0) for n in range(1, 13)]
    paper = store_paper(runtime, script[:5])
    with runtime.db.write() as tx:
        papers.append_passages(tx, papers.change(tx, paper.id), script[5:])
    with runtime.db.read() as db:
        row = db.get(PaperRow, paper.id)
        assert (papers.load(db, row).passages, row.seconds) == (script, 6)


def test_a_nul_in_a_paper_does_not_stop_it_being_saved(runtime):
    paper = store_paper(runtime, [passage(1, "a\0b")])
    with runtime.db.read() as db:
        assert papers.load(db, paper).passages[0].text == "a\ufffdb"


def test_nothing_follows_done(runtime, question):
    done = Done(outcome="declined", message="The paper does not say.")
    with runtime.db.write() as tx:
        assert questions.record(tx, question, done)
        assert not questions.record(tx, question, done)
    with runtime.db.write() as tx:
        questions.abandon(tx, question.id, "deadline")
    assert events(runtime, question) == [Question(id=question.id), done]


def test_the_deadline_is_an_error_before_a_sentence(runtime, question):
    with runtime.db.write() as tx:
        questions.abandon(tx, question.id, "deadline")
    _, done = events(runtime, question)
    assert (done.outcome, done.reason) == ("error", "deadline")


def test_the_deadline_after_a_sentence_keeps_it_and_its_sources(runtime, question):
    with runtime.db.write() as tx:
        questions.record(tx, question, AnswerSentence(text="6.", spoken="Six.", cites=["p1"]))
        questions.abandon(tx, question.id, "deadline")
    _, _, stopped, done = events(runtime, question)
    assert (stopped.reason, done.outcome) == ("deadline", "stopped")
    assert [(s.id, s.section, s.page) for s in done.sources] == [("p1", "Method", 2)]
