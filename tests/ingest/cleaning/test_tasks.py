import re

import pytest
from sqlalchemy import select

from earmark import jobs
from earmark.messages import RetryCleaning, WriteHinglish
from earmark.paper import Cleaning
from earmark.store import papers
from earmark.store.tables import JobRow, PaperRow, SentenceRow, UsageRow
from earmark_ingest.cleaning.plan import add_batch, plan_cleaning
from earmark_ingest.cleaning.tasks import HANDLERS
from earmark_ingest.document import Block, Document
from earmark_ingest.passages import to_passages
from tests.support.stack import Stack, eventually
from tests.support.vendors import Reply, Sarvam
from tests.support.work import store_paper, work_off

PLAIN = "This sentence is ordinary prose, which the rules say well enough. " * 5
BY_RULES = "In run one the weight w i is scaled by the square root of d k at each step."
CLEANED = "In run one the weight w sub i is scaled by the square root of d sub k at each step."


def paragraphs(count):
    formula = "In run {} the weight w_{{i}} is scaled by √d_{{k}} at each step [1]. "
    return [formula.format(number) + PLAIN for number in range(1, count + 1)]


def lecturer(request):
    return re.sub(r"_\{(\w)\}", r" sub \1", request.last_message)


def translator(request):
    return re.sub(r"\.$", " hai.", request.last_message, flags=re.MULTILINE)


@pytest.fixture
def sarvam():
    with Sarvam() as server:
        server.chat.default = lecturer
        yield server


@pytest.fixture
def settings(settings, sarvam, request):
    vendor = sarvam.vendor
    keys = {"sarvam_api_key": vendor.api_key, "sarvam_base_url": vendor.base_url}
    return settings.model_copy(update=keys | getattr(request, "param", {}))


def upload(runtime, texts, **fields):
    passages = to_passages(Document("Title", [Block("paragraph", text) for text in texts]))
    paper = store_paper(runtime, passages, **fields)
    with runtime.db.write() as tx:
        plan_cleaning(tx, paper.id, passages)
    return paper.id


def after_work(runtime, paper_id, message=None):
    if message:
        with runtime.db.write() as tx:
            jobs.enqueue(tx, message)
    work_off(runtime, HANDLERS)
    with runtime.db.read() as db:
        return papers.load(db, db.get(PaperRow, paper_id))


def column(runtime, field, *order):
    with runtime.db.read() as db:
        return list(db.scalars(select(field).order_by(*order)))


def first_spoken(paper):
    return paper.passages[0].sentences[0].spoken


def cleaned_runs(paper):
    return [n for n, each in enumerate(paper.passages, 1) if "sub k" in each.sentences[0].spoken]


def runs_sent(sarvam):
    sent = (re.findall(r"run (\d+)", request.last_message) for request in sarvam.chat.requests)
    return [[int(run) for run in runs] for runs in sent]


def test_only_flagged_sentences_go_out_with_reasoning_off_and_are_charged(runtime, sarvam):
    paper = after_work(runtime, upload(runtime, paragraphs(1)))
    (request,) = sarvam.chat.requests
    sent = "In run 1 the weight w_{i} is scaled by √d_{k} at each step."
    assert (request.last_message, request.body["reasoning_effort"]) == (f"1| {sent}", None)
    assert (first_spoken(paper), paper.cleaning) == (CLEANED, Cleaning(total=1, done=1))
    assert column(runtime, UsageRow.amount) == [len(sent)]


@pytest.mark.parametrize("settings", [{"sarvam_api_key": None}], indirect=True)
def test_with_no_provider_nothing_is_planned(runtime):
    paper = after_work(runtime, upload(runtime, paragraphs(3)))
    assert (first_spoken(paper), paper.cleaning) == (BY_RULES, Cleaning())


def test_at_most_a_quarter_of_a_paper_goes_out(runtime, sarvam):
    text = "At each step of the search we scale the weight w_{i} by √d_{k}, "
    text += "and then we add it to the sum that is kept for its row of the grid."
    after_work(runtime, upload(runtime, [text] * 400))
    sent = sum(len(request.prompt) for request in sarvam.chat.requests)
    assert 0.2 < sent / (400 * len(text)) <= 0.25


@pytest.mark.parametrize("settings", [{"context_cap": 4000}], indirect=True)
def test_no_more_than_the_cap_is_sent(runtime, sarvam):
    after_work(runtime, upload(runtime, paragraphs(200)))
    assert 3000 < sum(len(request.prompt) for request in sarvam.chat.requests) <= 4000


def test_batches_start_at_the_listener_and_then_go_back(runtime, sarvam):
    after_work(runtime, upload(runtime, paragraphs(120), place="p70s2"))
    firsts = [int(re.search(r"run (\d+)", each.last_message)[1]) for each in sarvam.chat.requests]
    assert firsts == [63, 94, 32, 1]


def test_a_batch_over_budget_is_halved(runtime, sarvam):
    sarvam.chat.queue(Reply("1| In run", end="length"))
    paper = after_work(runtime, upload(runtime, paragraphs(8)))
    assert [len(each.last_message.splitlines()) for each in sarvam.chat.requests] == [8, 4, 4]
    assert (first_spoken(paper), paper.cleaning) == (CLEANED, Cleaning(total=1, done=1))


@pytest.mark.parametrize("wrong", [1, 2, 3])
def test_a_wrong_sentence_keeps_the_rules_text_and_is_retried_alone(runtime, sarvam, wrong):
    sarvam.chat.queue(lambda request: lecturer(request).replace(f"run {wrong} ", "run 7 "))
    paper = after_work(runtime, upload(runtime, paragraphs(3)))
    assert cleaned_runs(paper) == [n for n in (1, 2, 3) if n != wrong]
    assert paper.cleaning == Cleaning(total=2, done=2, fell_back=1)
    (notice,) = paper.notices
    assert (notice.code, "1 of 3 hard sentences" in notice.message) == ("cleaning_fell_back", True)

    paper = after_work(runtime, paper.id, RetryCleaning(paper_id=paper.id))
    assert runs_sent(sarvam) == [[1, 2, 3], [wrong]]
    assert (cleaned_runs(paper), paper.cleaning) == ([1, 2, 3], Cleaning(total=2, done=2))
    assert paper.notices == []


def breaking_off(end):
    """Two whole lines, and part of the third."""
    return lambda request: Reply(lecturer(request).partition("run 3")[0], end=end)


@pytest.mark.parametrize("end", ["close", "reset", "error"])
def test_a_reply_that_breaks_off_keeps_its_finished_sentences(runtime, sarvam, end):
    sarvam.chat.queue(breaking_off(end))
    paper = after_work(runtime, upload(runtime, paragraphs(5)))
    assert (cleaned_runs(paper), paper.cleaning.fell_back) == ([1, 2], 1)
    assert "3 of 5" in paper.notices[0].message
    after_work(runtime, paper.id, RetryCleaning(paper_id=paper.id))
    assert runs_sent(sarvam)[1:] == [[3, 4, 5]]


def test_only_the_unfinished_part_of_a_batch_is_halved(runtime, sarvam):
    sarvam.chat.queue(breaking_off("length"))
    paper = after_work(runtime, upload(runtime, paragraphs(6)))
    assert runs_sent(sarvam)[1:] == [[3, 4], [5, 6]]
    assert (len(cleaned_runs(paper)), paper.cleaning) == (6, Cleaning(total=1, done=1))


def test_the_notice_counts_the_sentences_of_every_batch(runtime, sarvam):
    sarvam.chat.default = lambda request: re.sub(r"run (2|39) ", "run 0 ", lecturer(request))
    paper = after_work(runtime, upload(runtime, paragraphs(40)))
    assert "2 of 40" in paper.notices[0].message


@pytest.mark.parametrize("layout", ["{}", "1. {}", "Here it is:\n```\n1| {}\n```"])
def test_a_reply_may_be_laid_out_as_models_do(runtime, sarvam, layout):
    sarvam.chat.default = layout.format(CLEANED)
    assert first_spoken(after_work(runtime, upload(runtime, paragraphs(1)))) == CLEANED


def test_stacked_scripts_go_out_in_the_order_that_the_rules_say_them(runtime, sarvam):
    after_work(runtime, upload(runtime, ["We scale √w^{j}_{k}. " + PLAIN]))
    assert sarvam.chat.requests[0].last_message == "1| We scale √w_{k}^{j}."


def test_a_vendor_failure_is_named_and_costs_nothing(runtime, sarvam):
    sarvam.chat.default = Reply(status=402)
    paper = after_work(runtime, upload(runtime, paragraphs(1)))
    assert paper.cleaning == Cleaning(total=1, done=1, fell_back=1)
    assert "credit" in paper.notices[0].message
    assert (first_spoken(paper), column(runtime, UsageRow.amount)) == (BY_RULES, [0])


def test_a_busy_key_is_waited_for_off_the_worker(runtime, sarvam):
    sarvam.chat.queue(Reply(status=429, retry_after=40))
    paper = after_work(runtime, upload(runtime, paragraphs(1)))
    assert (paper.cleaning, column(runtime, JobRow.attempts)) == (Cleaning(total=1), [0])


@pytest.mark.parametrize("settings", [{"accounts": "open", "quota_cleaned": 10}], indirect=True)
def test_past_the_allowance_nothing_is_sent(runtime, sarvam):
    paper = after_work(runtime, upload(runtime, paragraphs(1)))
    assert (paper.cleaning.fell_back, sarvam.chat.requests) == (1, [])
    assert "allowance" in paper.notices[0].message


def test_hinglish_is_written_just_ahead_of_the_listener(runtime, sarvam):
    sarvam.chat.default = translator
    paper_id = upload(runtime, [f"The score is {number}." for number in range(20, 40)])
    paper = after_work(runtime, paper_id, WriteHinglish(paper_id=paper_id, sentence_id="p3s1"))
    written = column(runtime, SentenceRow.hinglish, SentenceRow.position)
    assert [bool(text) for text in written] == [False] * 2 + [True] * 10 + [False] * 8
    assert written[2] == "The score is twenty-two hai."
    assert paper.passages[2].sentences[0].spoken == "The score is twenty-two."
    assert [len(each.last_message.splitlines()) for each in sarvam.chat.requests] == [2, 8]


def test_refused_hinglish_is_not_stored_and_is_tried_again_when_wanted(runtime, sarvam):
    sarvam.chat.queue("1| Score 21 hai.", "1| Score 20 hai.")
    paper_id = upload(runtime, ["The score is 20."])
    wanted = WriteHinglish(paper_id=paper_id, sentence_id="p1s1")
    assert after_work(runtime, paper_id, wanted).notices[0].code == "hinglish_fell_back"
    assert column(runtime, SentenceRow.hinglish) == [None]
    assert after_work(runtime, paper_id, wanted).notices == []
    assert column(runtime, SentenceRow.hinglish) == ["Score twenty hai."]


def test_the_hinglish_notice_stands_while_a_sentence_is_still_in_english(runtime, sarvam):
    sarvam.chat.default = lambda request: translator(request).replace("twenty ", "thirty ")
    paper_id = upload(runtime, [f"The score is {number}." for number in range(20, 31)])
    for sentence_id in ("p1s1", "p1s1", "p11s1"):
        wanted = WriteHinglish(paper_id=paper_id, sentence_id=sentence_id)
        assert len(after_work(runtime, paper_id, wanted).notices) == 1
    written = column(runtime, SentenceRow.hinglish, SentenceRow.position)
    assert [bool(text) for text in written] == [False] + [True] * 10


def test_hinglish_on_the_wrong_lines_is_refused(runtime, sarvam):
    sarvam.chat.default = (
        "1| Model ka decoder words likhta hai.\n2| Model ka encoder text padhta hai."
    )
    paper_id = upload(
        runtime, ["The model's encoder reads text. The model's decoder writes words."]
    )
    after_work(runtime, paper_id, WriteHinglish(paper_id=paper_id, sentence_id="p1s1"))
    assert column(runtime, SentenceRow.hinglish) == [None, None]


def test_a_killed_run_that_had_written_its_first_sentence_holds_up_no_other(runtime, sarvam):
    sarvam.chat.default = translator
    paper_id = upload(runtime, ["The score is 20. It was 12."])
    first = WriteHinglish(paper_id=paper_id, sentence_id="p1s1")
    with runtime.db.write() as tx:
        add_batch(tx, paper_id, ["p1s1", "p1s2"], "hinglish").taken_by = int(first.job_id[:7], 16)
        tx.get(SentenceRow, (paper_id, "p1s1")).hinglish = "Score twenty hai."
    after_work(runtime, paper_id, first)
    after_work(runtime, paper_id, WriteHinglish(paper_id=paper_id, sentence_id="p1s2"))
    written = column(runtime, SentenceRow.hinglish, SentenceRow.position)
    assert written == ["Score twenty hai.", "It was twelve hai."]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cleaning")
    with Sarvam() as sarvam, Stack(folder, sarvam.env | {"EARMARK_STALL_SECONDS": "90"}) as stack:
        yield stack.listener, sarvam


def test_cleaned_words_reach_the_voice(running):
    listener, sarvam = running
    sarvam.chat.default = lecturer
    path = f"/api/papers/{listener.upload(paragraphs(1)[0])['id']}"
    eventually(lambda: listener.get(path).json()["cleaning"]["done"])
    sentence = listener.get(path).json()["passages"][0]["sentences"][0]
    assert listener.get(sentence["audio_url"]).status_code == 200
    assert CLEANED in [request.body["text"] for request in sarvam.speech.requests]


def test_hinglish_reaches_the_voice(running):
    listener, sarvam = running
    sarvam.chat.default = translator
    paper = listener.upload("The score is 20. It was 12.")
    path = f"/api/papers/{paper['id']}/sentences/p1s2/audio?lang=hinglish"
    assert listener.get(path).status_code == 200
    assert "It was twelve hai." in [request.body["text"] for request in sarvam.speech.requests]


def language_of(listener, paper, sentence_id):
    path = f"/api/papers/{paper['id']}/sentences/{sentence_id}/audio?lang=hinglish"
    return listener.get(path).raise_for_status().headers["Earmark-Lang"]


def test_a_stalled_reply_gives_its_finished_hinglish_and_then_english_with_a_notice(running):
    listener, sarvam = running
    sarvam.chat.queue(Reply("1| The score is twenty-one hai.\n2| It", end="stall"))
    paper = listener.upload("The score is 21. It was 13.")
    assert [language_of(listener, paper, name) for name in ("p1s1", "p1s2")] == ["hinglish", "en"]
    (notice,) = listener.get(f"/api/papers/{paper['id']}").json()["notices"]
    assert (notice["code"], "in time" in notice["message"]) == ("hinglish_fell_back", True)


def test_the_next_hinglish_is_written_before_the_last_runs_out(running):
    listener, sarvam = running
    sarvam.chat.reset()
    sarvam.chat.default = translator
    paper = listener.upload(" ".join(f"The score is {number}." for number in range(31, 61)))
    language_of(listener, paper, "p1s1")
    sarvam.chat.wait_for(requests=2, timeout=60)
    # The first request may find it still being written.
    assert [language_of(listener, paper, "p1s7") for _ in range(2)] == ["hinglish"] * 2
    sarvam.chat.wait_for(requests=3, timeout=60)
    assert sarvam.chat.requests[2].last_message.startswith("1| The score is forty-one.")


def test_a_paper_plays_while_its_batches_hang_in_parallel(running):
    listener, sarvam = running
    sarvam.chat.reset()
    sarvam.chat.queue(Reply(end="stall"), Reply(end="stall"))
    paper = listener.upload("\n\n".join(paragraphs(40)))
    sarvam.chat.wait_for(requests=2, timeout=60)
    first = paper["passages"][0]["sentences"][0]
    assert (first["spoken"], listener.get(first["audio_url"]).status_code) == (BY_RULES, 200)
    cleaning = listener.get(f"/api/papers/{paper['id']}").json()["cleaning"]
    assert cleaning == {"total": 2, "done": 0, "fell_back": 0}
