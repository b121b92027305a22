from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from earmark import jobs
from earmark.events import Answer, Question
from earmark.messages import AnswerQuestion
from earmark.store import questions
from earmark.store.tables import LOCAL_OWNER, BookmarkRow, PaperRow, QuestionRow
from earmark_answer.shelf import Shelf
from earmark_answer.tasks import HANDLERS
from tests.answer.papers import id_of, index_of
from tests.support.vendors import OpenAI, Reply
from tests.support.work import store_paper, work_off

LAYERS = id_of("identical layers")


@pytest.fixture
def server():
    with OpenAI() as server:
        yield server


@pytest.fixture
def settings(settings, server):
    where = {"data_dir": settings.data_dir, "redis_url": settings.redis_url, "stall_seconds": 60}
    return server.settings().model_copy(update=where)


@pytest.fixture
def paper(runtime):
    return store_paper(runtime, index_of().passages)


def put(runtime, paper, text, **fields):
    with runtime.db.write() as tx:
        question = QuestionRow(
            owner_id=LOCAL_OWNER, paper_id=paper.id, text=text, lang="en", deadline=2e9, **fields
        )
        tx.add(question)
        tx.flush()
        questions.record(tx, question, Question(id=question.id))
        jobs.enqueue(tx, AnswerQuestion(paper_id=paper.id, question_id=question.id))
    return question.id


def ask(runtime, paper, text, **fields):
    question_id = put(runtime, paper, text, **fields)
    work_off(runtime, HANDLERS)
    with runtime.db.read() as db:
        return Answer.drain(event for _, event in questions.events_after(db, question_id, 0))


def test_an_answer_is_stored_and_becomes_the_next_questions_history(runtime, paper, server):
    server.chat.queue(f"The encoder has 6 layers [{LAYERS}].", "[none]")
    first = ask(runtime, paper, "How deep is it?")
    assert [event.type for event in first.events].count("question") == 1
    assert [sentence.text for sentence in first.sentences] == ["The encoder has 6 layers."]
    assert ask(runtime, paper, "And the decoder?").outcome == "declined"
    assert "Listener: How deep is it?\nYou: The encoder has 6" in server.chat.requests[1].prompt


def test_a_bookmark_is_stored_once(runtime, paper):
    place = {"passage_id": LAYERS, "sentence_id": f"{LAYERS}s2"}
    for _ in range(2):
        assert ask(runtime, paper, "bookmark this", **place).outcome == "command"
    with runtime.db.read() as db:
        assert list(db.scalars(select(BookmarkRow.sentence_id))) == [f"{LAYERS}s2"]


def test_a_place_kept_after_the_question_is_not_its_place(runtime):
    paper = store_paper(runtime, index_of().passages, place=f"{LAYERS}s2")
    ask(runtime, paper, "bookmark this")
    with runtime.db.read() as db:
        assert list(db.scalars(select(BookmarkRow.sentence_id))) == ["p1s1"]


@pytest.mark.parametrize("ending", ["cancel", "delete"])
def test_ending_a_question_stops_a_stalled_call(runtime, paper, server, ending):
    server.chat.queue(Reply("The encoder", end="stall"))
    question_id = put(runtime, paper, "How deep is it?")
    with ThreadPoolExecutor() as pool:
        working = pool.submit(work_off, runtime, HANDLERS)
        server.chat.wait_for(requests=1)
        with runtime.db.write() as tx:
            if ending == "cancel":
                questions.abandon(tx, question_id, "cancelled")
            else:
                tx.delete(tx.get(PaperRow, paper.id))
        server.chat.wait_for(dropped=1)
        working.result()
    assert len(server.chat.requests) == 1


def test_the_shelf_keeps_the_latest_papers_that_fit(runtime):
    first, second, third = (store_paper(runtime, index_of().passages) for _ in range(3))
    shelf = Shelf(most_characters=2 * index_of().size)
    with runtime.db.read() as db:
        kept, dropped = shelf.index_of(db, first), shelf.index_of(db, second)
        assert shelf.index_of(db, first) is kept
        shelf.index_of(db, third)
        assert shelf.index_of(db, first) is kept
        assert shelf.index_of(db, second) is not dropped
