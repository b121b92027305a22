import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event, Timer

import pytest
from pydantic import SecretStr

from earmark.providers.base import Message, Prompt, Usage
from earmark.providers.connect import connect
from earmark.vendors import VendorError
from tests.support.vendors import Claude, OpenAI, Reply, Sarvam

PROMPT = Prompt("Answer briefly.", [Message("user", "How many?")], 300, prefix="[p1] Six. " * 40)
ANSWER = "It has six layers [p1]."


@pytest.fixture(params=[Sarvam, Claude, OpenAI])
def server(request):
    with request.param() as server:
        yield server


def stream(server, cancelled=None, stall=10, **changes):
    provider = connect(replace(server.vendor, **changes), server.settings(stall_seconds=stall))
    return provider.stream(PROMPT, cancelled or Event())


def text(items):
    return "".join(item for item in items if isinstance(item, str))


def failure(items):
    """What was said before the error, and the error."""
    said = []
    with pytest.raises(VendorError) as caught:
        said.extend(items)
    return text(said), caught.value


def test_streams_the_words_then_the_usage_and_never_the_reasoning(server):
    server.chat.queue(Reply(ANSWER, reasoning="Let me see."))
    *words, usage = stream(server)
    assert words == ["It", " has", " six", " layers", " [p1]."]
    assert usage == Usage(input_tokens=107, output_tokens=8)
    assert server.chat.requests[0].prompt == f"Answer briefly.\n\n{PROMPT.prefix}\n\nHow many?"


def test_calls_share_a_connection(server):
    for _ in range(3):
        list(stream(server))
    assert len({request.connection for request in server.chat.requests}) == 1


@pytest.mark.parametrize(
    "fault",
    [
        Reply(status=429),
        Reply(status=503),
        Reply(end="close"),
        Reply(end="reset"),
        Reply(end="error"),
        Reply("\n"),
        Reply(reasoning="Hmm.", end="length"),
    ],
    ids=["429", "503", "closed", "reset", "error", "empty", "reasoned"],
)
def test_a_passing_fault_is_retried(server, fault):
    server.chat.queue(fault, ANSWER)
    assert text(stream(server)) == ANSWER
    assert len(server.chat.requests) == 2


def test_a_reply_spent_on_reasoning_is_given_more_room(server):
    server.chat.default = Reply(reasoning="Hmm.", end="length")
    assert failure(stream(server))[1].cause == "budget"
    first, second, third = (request.body["max_tokens"] for request in server.chat.requests)
    assert first < second < third


@pytest.mark.parametrize(
    ("fault", "cause", "requests"),
    [
        (Reply(status=500), "unavailable", 3),
        (Reply(status=429, retry_after=0.01), "rate_limited", 3),
        (Reply(status=429, retry_after=60), "rate_limited", 1),
        (Reply(status=402), "no_credit", 1),
        (Reply(status=429, error="insufficient_quota"), "no_credit", 1),
        (Reply(status=400, error="Your credit balance is too low."), "no_credit", 1),
        (Reply(status=400), "refused", 1),
        (Reply(end="refusal"), "refused", 1),
    ],
)
def test_a_lasting_fault_is_named(server, fault, cause, requests):
    server.chat.default = fault
    assert failure(stream(server))[1].cause == cause
    assert len(server.chat.requests) == requests


@pytest.mark.parametrize(
    ("end", "cause"),
    [
        ("close", "cut_short"),
        ("reset", "cut_short"),
        ("error", "unavailable"),
        ("length", "budget"),
        ("stall", "stalled"),
    ],
)
def test_nothing_is_retried_once_words_have_gone_out(server, end, cause):
    server.chat.queue(Reply("It has", end=end), ANSWER)
    said, error = failure(stream(server, stall=1 if end == "stall" else 10))
    assert (said, error.cause, len(server.chat.requests)) == ("It has", cause, 1)


@pytest.mark.parametrize("afterwards", ["reset", "stall"])
def test_a_whole_reply_stands_whatever_becomes_of_its_connection(server, afterwards):
    server.chat.queue(Reply(ANSWER, afterwards=afterwards))
    *words, usage = stream(server)
    assert (text(words), usage.input_tokens) == (ANSWER, 107)


def test_tokens_that_are_not_reported_are_not_taken_for_none():
    with Sarvam() as server:
        server.chat.queue(Reply("", counted=False), Reply("Six.", counted=False))
        assert list(stream(server)) == ["Six."]


def test_a_stall_is_retried_once():
    with Sarvam() as server:
        server.chat.default = Reply(end="stall")
        assert failure(stream(server, stall=0.3))[1].cause == "stalled"
        server.chat.wait_for(dropped=2)
        assert len(server.chat.requests) == 2


def test_retry_after_is_obeyed(server):
    server.chat.queue(Reply(status=429, retry_after=0.6), ANSWER)
    assert text(stream(server)) == ANSWER
    first, second = server.chat.requests
    assert second.at - first.at >= 0.6


@pytest.mark.parametrize("key", ["wrong-secret", "wrong\nsecret", "wrong-sécret"])
def test_a_bad_key_is_named_and_never_quoted(server, key):
    _, error = failure(stream(server, api_key=SecretStr(key), own_key=True))
    assert error.cause == "bad_key"
    assert str(error).endswith("did not accept your key.")
    assert error.__cause__ is None


def test_a_vendor_that_is_down_is_unavailable(server):
    server.__exit__()
    assert failure(stream(server))[1].cause == "unavailable"


@pytest.mark.parametrize("said", ["", "It has"], ids=["before the headers", "in mid-reply"])
def test_cancelling_hangs_up_even_in_a_stall(server, said):
    server.chat.default = Reply(said, end="stall")
    cancelled = Event()
    with ThreadPoolExecutor() as pool:
        items = pool.submit(list, stream(server, cancelled, stall=100))
        server.chat.wait_for(requests=1)
        Timer(0.2, cancelled.set).start()
        assert said.startswith("".join(items.result(timeout=10)))
    server.chat.wait_for(dropped=1)


def test_closing_the_stream_hangs_up(server):
    server.chat.default = Reply("word " * 1000, gap=0.05)
    items = stream(server)
    assert next(items) == "word"
    items.close()
    server.chat.wait_for(dropped=1)


def test_two_hundred_streams_run_at_once():
    with Sarvam() as server, ThreadPoolExecutor(200) as pool:
        server.chat.default = Reply(ANSWER, end="stall")
        cancelled = Event()
        calls = [pool.submit(text, stream(server, cancelled, stall=100)) for _ in range(200)]
        server.chat.wait_for(requests=200, timeout=60)
        time.sleep(0.2)
        assert not any(call.done() for call in calls)
        cancelled.set()
        server.chat.wait_for(dropped=200, timeout=60)


def test_claude_caches_the_prefix_alone():
    with Claude() as server:
        usages = [list(stream(server))[-1] for _ in range(2)]
        instructions, prefix = server.chat.requests[0].body["system"]
    assert "cache_control" not in instructions
    assert prefix == {"type": "text", "text": PROMPT.prefix, "cache_control": {"type": "ephemeral"}}
    assert [(u.input_tokens, u.cached_tokens) for u in usages] == [(107, 0), (107, 103)]


@pytest.mark.parametrize(
    ("model", "field", "value"),
    [
        ("claude-sonnet-5-6", "output_config", {"effort": "low"}),
        ("claude-opus-5-6", "output_config", {"effort": "low"}),
        ("claude-sonnet-5-5", "thinking", {"type": "between_tools"}),
        ("claude-haiku-5-5", "thinking", {"type": "disabled"}),
        ("claude-haiku-4-5", "thinking", {"type": "disabled"}),
    ],
)
def test_claude_thinks_as_little_as_its_model_allows(model, field, value):
    with Claude() as server:
        assert text(stream(server, model=model)) == "[none]"
        assert server.chat.requests[0].body[field] == value


def test_claude_takes_nothing_from_anthropic_variables():
    program = """
from threading import Event
from earmark.providers.base import Message, Prompt
from earmark.providers.connect import connect
from earmark.settings import Settings
from earmark.vendors import default_text_vendor
provider = connect(default_text_vendor(Settings()), Settings())
list(provider.stream(Prompt("Be brief.", [Message("user", "Private?")], 9), Event()))
"""
    with Claude() as server, Claude() as other:
        stray = {
            "ANTHROPIC_API_KEY": "stray",
            "ANTHROPIC_BASE_URL": other.url,
            "ANTHROPIC_CUSTOM_HEADERS": "X-Stray: stray",
            "ANTHROPIC_LOG": "debug",
        }
        env = os.environ | server.env | stray
        run = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    (request,) = server.chat.requests
    assert "stray" not in str(request.headers)


@pytest.mark.parametrize(("efforts", "sent"), [(["none"], "none"), (["low"], "low"), ([], None)])
def test_the_least_effort_that_a_server_takes_is_found_once(efforts, sent):
    with OpenAI(efforts=efforts) as server:
        assert text(stream(server)) == "[none]"
        server.chat.reset()
        list(stream(server))
    assert [request.body.get("reasoning_effort") for request in server.chat.requests] == [sent]


def test_a_wrong_model_name_gets_a_hint():
    with OpenAI() as server:
        assert "model's name" in str(failure(stream(server, model="absent"))[1])
