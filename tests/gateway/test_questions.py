"""Questions through the whole system, with Sarvam on loopback as the writer and the voice."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.stack import Stack, read_events
from tests.support.vendors import Reply, Sarvam

COUNTED = "They counted 412 herons [p3]."
STOOD = " The herons stood in the marsh all day [p3]."


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    with Sarvam() as sarvam:
        environment = {**sarvam.env, "EARMARK_SARVAM_RPM": "6000", "EARMARK_STALL_SECONDS": "60"}
        with Stack(tmp_path_factory.mktemp("sarvam"), environment) as stack:
            yield stack.listener, sarvam


@pytest.fixture
def listener(system):
    return system[0]


@pytest.fixture
def sarvam(system):
    system[1].chat.reset()
    system[1].speech.reset()
    return system[1]


@pytest.fixture
def paper(listener):
    text = "# Herons\n\n## Method\n\nWe counted 412 herons. They stood in the marsh all day.\n"
    return listener.upload(f"{text}\n<!-- {uuid.uuid4()} -->\n")


def kinds(events):
    return [event["type"] for event in events if event["type"] != "stage"]


def until(events, kind):
    seen = []
    for event in events:
        seen.append(event)
        if event["type"] == kind:
            break
    return seen


def replay(listener, question_id, after=0):
    path, headers = f"/api/questions/{question_id}/events", {"Last-Event-ID": str(after)}
    with listener.stream("GET", path, headers=headers) as response:
        return list(read_events(response))


def test_an_answer_is_cited_spoken_and_kept(listener, sarvam, paper):
    sarvam.chat.queue(COUNTED + STOOD)
    answer = listener.ask(paper, "How many herons?")
    assert kinds(answer["events"]) == ["question", "sentence", "sentence", "done"]
    first = answer["sentences"][0]
    assert (first["text"], first["cites"]) == ("They counted 412 herons.", ["p3"])
    assert (answer["outcome"], answer["sources"][0]["section"]) == ("answered", "Method")
    assert listener.get(first["audio_url"]).headers["Content-Type"] == "audio/mpeg"
    assert first["spoken"] in [request.body["text"] for request in sarvam.speech.requests]
    (kept,) = listener.get(f"/api/papers/{paper['id']}/questions").json()["items"]
    assert (kept["question"], kept["events"]) == ("How many herons?", answer["events"])


def test_a_typed_question_may_come_as_a_form(listener, sarvam, paper):
    sarvam.chat.queue(COUNTED)
    form = {"question": (None, "How many herons?"), "speak": (None, "false")}
    answer = listener.post(f"/api/papers/{paper['id']}/questions", files=form).json()
    assert (answer["outcome"], answer["sentences"][0]["audio_url"]) == ("answered", None)


def test_a_vendor_that_cannot_speak_has_its_failure_said_locally(listener, sarvam, paper):
    sarvam.chat.queue(Reply(status=402))
    sarvam.speech.queue(Reply(status=402))
    done = listener.ask(paper, "How many herons?")["events"][-1]
    assert (done["outcome"], done["reason"]) == ("error", "no_credit")
    assert listener.get(done["audio_url"]).headers["Earmark-Voice"] == "ljspeech"


def test_an_invented_figure_never_goes_out(listener, sarvam, paper):
    sarvam.chat.queue(COUNTED + " They also counted 97 egrets [p3].")
    answer = listener.ask(paper, "How many herons?", speak=False)
    assert kinds(answer["events"]) == ["question", "sentence", "stopped", "done"]
    assert "egrets" not in str(answer)
    assert answer["sentences"][0]["audio_url"] is None


def test_a_dropped_stream_resumes_with_nothing_lost_or_doubled(listener, sarvam, paper):
    sarvam.chat.queue(Reply([COUNTED, STOOD], gap=0.5))
    with listener.asking(paper, "How many herons?") as events:
        before = until(events, "sentence")
    after = replay(listener, before[0]["id"], before[-1]["number"])
    assert before + after == replay(listener, before[0]["id"])
    assert kinds(before + after) == ["question", "sentence", "sentence", "done"]
    assert replay(listener, before[0]["id"], after[-1]["number"]) == []


def test_a_cancel_stops_the_model_call(listener, sarvam, paper):
    sarvam.chat.queue(Reply(COUNTED, end="stall"))
    with listener.asking(paper, "How many herons?") as events:
        question = until(events, "sentence")[0]
        listener.post(f"/api/questions/{question['id']}/cancel").raise_for_status()
        stopped, done = events
    assert (stopped["reason"], done["outcome"]) == ("cancelled", "stopped")
    sarvam.chat.wait_for(dropped=1)


def test_a_new_question_stops_the_one_before(listener, sarvam, paper):
    sarvam.chat.queue(Reply(COUNTED, end="stall"), STOOD)
    with listener.asking(paper, "How many herons?") as events:
        until(events, "sentence")
        assert listener.ask(paper, "Where did they stand?")["outcome"] == "answered"
        assert kinds(events) == ["stopped", "done"]
    sarvam.chat.wait_for(dropped=1)


def test_deleting_the_paper_ends_its_answer(listener, sarvam, paper):
    sarvam.chat.queue(Reply(COUNTED, end="stall"))
    with listener.asking(paper, "How many herons?") as events:
        until(events, "sentence")
        listener.delete(f"/api/papers/{paper['id']}").raise_for_status()
        assert kinds(events)[-1] == "done"


def test_a_sentence_that_many_ask_for_is_made_once(listener, sarvam, paper):
    sarvam.speech.queue(Reply(delay=0.5))
    sentence = paper["passages"][-1]["sentences"][-1]
    with ThreadPoolExecutor(20) as pool:
        responses = list(pool.map(listener.get, [sentence["audio_url"]] * 40))
    assert len({(response.status_code, response.content) for response in responses}) == 1
    assert responses[0].status_code == 200
    assert [r.body["text"] for r in sarvam.speech.requests].count(sentence["spoken"]) == 1


def test_a_voice_that_fails_names_the_cause_and_can_be_asked_again(listener, sarvam, paper):
    url = paper["passages"][0]["sentences"][0]["audio_url"]
    sarvam.speech.queue(Reply(status=402))
    refusal = listener.get(url)
    assert refusal.status_code == 502 and "credit" in refusal.json()["detail"]
    assert listener.get(url).status_code == 200


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ({"question": " "}, "question"),
        ({"question": "x" * 501}, "500"),
        ({"question": "Why?", "lang": "fr"}, "lang"),
        ({"question": "Why?", "passage_id": "p99"}, "passage"),
        ({"question": "Why?", "voice": "jon"}, "john"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(listener, paper, body, names):
    refusal = listener.post(f"/api/papers/{paper['id']}/questions", json=body)
    assert refusal.status_code == 422 and names in refusal.json()["detail"]


@pytest.mark.parametrize(
    ("kept", "given", "place"),
    [
        (None, {}, "p1s1"),
        ("p3s2", {}, "p3s2"),
        ("p3s2", {"passage_id": "p2"}, "p2s1"),
        ("p2s1", {"sentence_id": "p3s2"}, "p3s2"),
    ],
)
def test_a_question_is_at_the_place_given_or_else_the_one_kept(listener, paper, kept, given, place):
    path = f"/api/papers/{paper['id']}"
    if kept:
        listener.put(f"{path}/place", json={"sentence_id": kept}).raise_for_status()
    listener.ask(paper, "bookmark this", speak=False, **given)
    (bookmark,) = listener.get(f"{path}/bookmarks").json()["items"]
    assert bookmark["sentence_id"] == place


def test_history_comes_in_pages_and_shows_flags(listener, sarvam, paper):
    sarvam.chat.queue(*[COUNTED] * 3)
    ids = [listener.ask(paper, f"How many herons{'?' * n}", speak=False)["id"] for n in range(3)]
    listener.put(f"/api/questions/{ids[0]}/flag").raise_for_status()
    path = f"/api/papers/{paper['id']}/questions"
    latest = listener.get(path, params={"limit": 2}).json()["items"]
    earlier = listener.get(path, params={"before": latest[0]["created_at"]}).json()["items"]
    assert [(item["id"], item["flagged"]) for item in earlier + latest] == [
        (ids[0], True),
        (ids[1], False),
        (ids[2], False),
    ]
