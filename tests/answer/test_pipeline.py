import threading

import pytest

from earmark.errors import EarmarkError
from earmark.events import Answer
from earmark.languages import LANGUAGES
from earmark.providers.connect import connect
from earmark_answer.asked import Asked
from earmark_answer.pipeline import answer
from earmark_answer.record import Record
from tests.answer.papers import id_of, index_of
from tests.support.vendors import OpenAI, Reply

LINES = LANGUAGES["en"].lines
LAYERS, SCORES = id_of("identical layers"), id_of("in forests")
TRUE = f"The encoder has six layers [{LAYERS}]."
FALSE = f"Lantern scores 41.4 in meadows [{SCORES}]."


@pytest.fixture(scope="module")
def server():
    with OpenAI() as server:
        yield server


@pytest.fixture
def chat(server):
    server.chat.reset()
    return server.chat


@pytest.fixture
def events(server, chat):
    def events(*replies, question="How deep is the encoder?", lang="en", **options):
        chat.queue(*replies)
        settings = server.settings().model_copy(update={"stall_seconds": 2})
        provider = connect(server.vendor, settings)
        return answer(Asked(question, lang=lang), index_of(), provider, settings, **options)

    return events


@pytest.fixture
def ask(events):
    return lambda *replies, **options: Answer.drain(events(*replies, **options))


def texts(result):
    return [sentence.text for sentence in result.sentences]


def test_an_answer_is_checked_cited_and_recorded(ask):
    record = Record()
    reply = f"{TRUE} Lantern scores 28.4 in forests. [{SCORES}]"
    result = ask(reply, record=record)
    assert [event.type for event in result.events] == [
        *("question", "stage", "stage", "sentence", "sentence", "done")
    ]
    assert (result.outcome, result.message) == ("answered", LINES.answered)
    assert texts(result) == ["The encoder has six layers.", "Lantern scores 28.4 in forests."]
    assert [source.id for source in result.sources] == [LAYERS, SCORES]
    assert [attempt.reply for attempt in record.attempts] == [reply]
    assert record.grounding == index_of().body
    assert record.usage == record.attempts[0].usage
    assert 0 < record.first_sentence_seconds <= record.last_sentence_seconds


def test_the_first_sentence_does_not_wait_for_the_second(events, chat):
    stream = events(Reply(TRUE, end="stall"))
    assert next(e for e in stream if e.type == "sentence").text == "The encoder has six layers."
    stream.close()
    chat.wait_for(dropped=1)


def test_an_uncited_opening_is_released_with_the_next_sentence(ask):
    reply = f"Not quite. The encoder has 6 layers, not 12 [{LAYERS}]."
    result = ask(reply, question="Why does the encoder have 12 layers?")
    assert texts(result) == ["Not quite.", "The encoder has 6 layers, not 12."]
    assert [sentence.cites for sentence in result.sentences] == [[LAYERS], [LAYERS]]


@pytest.mark.parametrize(
    ("rest", "reason"),
    [
        (FALSE, "figure"),
        (f"It has 99 gates. {TRUE}", "figure"),
        (f"Each layer has a gate [{LAYERS}, p999].", "id"),
        (f"Moth counts were published [{id_of('northern meadows')}].", "id"),
        ("Each layer has a gate.", "uncited"),
        (f"It makes more errors than the volunteers [{SCORES}].", "meaning"),
    ],
)
def test_the_first_failure_ends_the_answer_and_what_was_said_stays(ask, chat, rest, reason):
    result = ask(f"{TRUE} {rest}")
    assert (result.outcome, result.message) == ("stopped", LINES.stopped)
    assert texts(result) == ["The encoder has six layers."]
    assert result.events[-2].reason == reason
    assert len(chat.requests) == 1


@pytest.mark.parametrize(("line", "most"), [(f"{TRUE} ", 4), (f"- {TRUE}\n", 12)])
def test_an_answer_has_four_sentences_or_twelve_items(ask, line, most):
    assert ask(line * most).outcome == "answered"
    result = ask(line * (most + 1))
    assert (len(result.sentences), result.message) == (most, LINES.too_long)


@pytest.mark.parametrize(
    "reply",
    [
        f"{TRUE}\n\nSources: [{LAYERS}], [{SCORES}]",
        f"{TRUE}\n\n**Sources:**\n- [{LAYERS}] Method",
        f"The encoder has six layers.\nSource: [{LAYERS}]",
    ],
)
def test_a_list_of_sources_is_not_said(ask, reply):
    result = ask(reply)
    assert (result.outcome, texts(result)) == ("answered", ["The encoder has six layers."])


def test_hinglish_may_end_in_a_danda(ask):
    result = ask(f"Encoder mein chhe layers hain [{LAYERS}]।", lang="hinglish")
    assert texts(result) == ["Encoder mein chhe layers hain."]


def test_the_second_try_is_told_what_failed(ask, chat):
    result = ask(f"Not quite. {FALSE}", TRUE)
    assert (result.outcome, texts(result)) == ("answered", ["The encoder has six layers."])
    assert '"41.4" is in no cited passage' in chat.requests[1].last_message


def test_two_failures_fall_back_with_none_of_the_models_words(ask, chat):
    result = ask(FALSE, FALSE)
    assert (result.outcome, result.message, len(chat.requests)) == ("fallback", LINES.fallback, 2)
    assert "41.4" not in result.model_dump_json()


@pytest.mark.parametrize("reply", ["[none]", "The moon is not covered. [None]."])
def test_none_is_declined_in_our_own_words(ask, reply):
    result = ask(reply)
    assert (result.outcome, result.message, result.sentences) == ("declined", LINES.declined, [])


def test_devanagari_fails_in_hinglish(ask, chat):
    good = f"Encoder mein chhe layers hain [{LAYERS}]."
    result = ask(f"Encoder में 6 layers हैं [{LAYERS}]।", good, lang="hinglish")
    assert texts(result) == ["Encoder mein chhe layers hain."]
    assert result.message == LANGUAGES["hinglish"].lines.answered
    assert "Latin letters only" in chat.requests[1].last_message


@pytest.mark.parametrize(
    ("replies", "outcome", "reason"),
    [
        ([Reply("The encoder", end="close"), TRUE], "answered", None),
        ([Reply("The encoder", end="close")] * 2, "error", "cut_short"),
        ([Reply(f"{TRUE} Each", end="reset")], "stopped", "cut_short"),
        ([Reply(status=429, retry_after=0.01), TRUE], "answered", None),
        ([Reply(status=401)], "error", "bad_key"),
        ([Reply(status=402)], "error", "no_credit"),
        (["How deep is the encoder?"] * 2, "error", "silence"),
    ],
)
def test_a_vendors_failure_is_retried_where_that_helps_then_named(
    ask, chat, replies, outcome, reason
):
    done = ask(*replies).events[-1]
    assert (done.outcome, done.reason, len(chat.requests)) == (outcome, reason, len(replies))
    assert done.message


def test_a_cancel_ends_a_stalled_call(events, chat):
    cancelled = threading.Event()
    stream = events(Reply(f"{TRUE} Each", end="stall"), cancelled=cancelled)
    next(event for event in stream if event.type == "sentence")
    threading.Timer(0.05, cancelled.set).start()
    stopped, done = stream
    assert (stopped.reason, done.outcome) == ("cancelled", "stopped")
    chat.wait_for(dropped=1)


def test_a_command_calls_no_model(ask, chat):
    assert (ask(question="pause").outcome, chat.requests) == ("command", [])


@pytest.mark.parametrize("question", [" ", "why " * 126])
def test_a_question_must_be_of_a_sensible_length(question):
    with pytest.raises(EarmarkError):
        Asked(question)
