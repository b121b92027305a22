"""Many listeners on real processes, with the operator's Sarvam key."""

import base64
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest
from redis import Redis

from earmark import bus, usage
from earmark.runtime import Runtime
from tests.accounts.site import (
    PAPER,
    PASSWORD,
    admit,
    allowance,
    everything_stored,
    sign_in,
    upload,
)
from tests.support.pdfs import paper_pdf
from tests.support.redis_server import redis_server
from tests.support.speech import recording
from tests.support.stack import Listener, Stack, eventually
from tests.support.vendors import Claude, Reply, Sarvam
from tests.tracing.receiver import PROMPTLY, Receiver

QUESTION, ANSWER = "How many layers has the encoder?", "The encoder has 6 layers [p2]."
SPOKEN_QUOTA = 5000
PUBLIC = {
    ("get", "/healthz"),
    ("get", "/readyz"),
    ("post", "/api/accounts"),
    ("post", "/api/sessions"),
    ("post", "/api/password-resets"),
}


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    with ExitStack() as running:
        redis_url, sarvam, claude, receiver = map(
            running.enter_context, (redis_server(), Sarvam(), Claude(), Receiver())
        )
        environment = {
            **sarvam.env,
            **PROMPTLY,
            "EARMARK_ACCOUNTS": "open",
            "EARMARK_ANTHROPIC_BASE_URL": claude.url,
            "EARMARK_LOG_LEVEL": "info",
            "EARMARK_QUOTA_SPOKEN": str(SPOKEN_QUOTA),
            "EARMARK_REDIS_URL": redis_url,
            "EARMARK_SARVAM_RPM": "10000",
            "OTEL_EXPORTER_OTLP_ENDPOINT": receiver.url,
        }
        sarvam.chat.default = claude.chat.default = ANSWER
        stack = running.enter_context(Stack(tmp_path_factory.mktemp("hosted"), environment))
        runtime = Runtime(sarvam.settings(data_dir=stack.data_dir, accounts="open"))
        running.callback(runtime.db.engine.dispose)
        yield SimpleNamespace(
            stack=stack,
            runtime=runtime,
            sarvam=sarvam,
            claude=claude,
            receiver=receiver,
            redis=running.enter_context(Redis.from_url(redis_url)),
            member=lambda: admit(runtime, running.enter_context(Listener(stack.url))),
        )


def sentences(paper):
    return [sentence for passage in paper["passages"] for sentence in passage["sentences"]]


def keys_sent(endpoint):
    return {request.headers["api-subscription-key"] for request in endpoint.requests}


def belongings(member):
    """One of everything, by the name that routes give it."""
    paper = member.upload(paper_pdf("Layers", {"Method": ["The encoder has 6 layers."]}), "a.pdf")
    answer = member.ask(paper, QUESTION)
    export = member.post(f"/api/papers/{paper['id']}/exports", json={}).json()
    eventually(lambda: member.get(f"/api/exports/{export['id']}").json()["status"] == "ready")
    return {
        "paper_id": paper["id"],
        "sentence_id": sentences(paper)[0]["id"],
        "page": 1,
        "question_id": answer["id"],
        "key": answer["events"][-1]["audio_url"].rpartition("/")[2],
        "export_id": export["id"],
        "token_id": member.post("/api/account/tokens", json={"name": "script"}).json()["id"],
        "vendor": "claude",
    }


def test_every_route_is_closed_to_strangers(system):
    owner, stranger, nobody = system.member(), system.member(), system.stack.listener
    system.sarvam.chat.queue("[none]")
    ids = belongings(owner)
    made_up = dict.fromkeys(ids, "0" * 20) | {"page": 1}
    body = {"title": "Mine", "question": QUESTION, "sentence_id": ids["sentence_id"]}
    paths = nobody.get("/openapi.json").json()["paths"]
    routes = {(method, path) for path in paths for method in paths[path]} - PUBLIC
    owned = {route for route in routes if re.search(r"\{(?!vendor)", route[1])}
    assert len(owned) > 25

    def send(client, method, path, ids=ids):
        return client.request(method, path.format(**ids), json=None if method == "get" else body)

    for route in routes:
        assert send(nobody, *route).status_code == 401, route
    for route in owned:
        refused, absent = send(stranger, *route), send(stranger, *route, made_up)
        assert (refused.status_code, refused.text) == (404, absent.text), route
    # The same requests work for the owner, so those 404s were not for a mistake in them.
    for route in sorted(owned, key=lambda r: (r[0] == "delete", r[0] != "get", -len(r[1]))):
        if route == ("post", "/api/papers/{paper_id}/exports"):
            assert owner.post(route[1].format(**ids), json={"format": "mp3"}).is_success
        elif route != ("delete", "/api/papers/{paper_id}"):
            assert send(owner, *route).is_success, route
    assert owner.delete(f"/api/papers/{ids['paper_id']}").is_success
    assert stranger.get("/api/papers").json() == {"items": []}


@pytest.mark.parametrize("what", ["paper", "account"])
def test_deleting_while_tasks_run_leaves_no_row_and_no_blob(system, what):
    member, sarvam = system.member(), system.sarvam
    paper = member.upload(PAPER)
    path = f"/api/papers/{paper['id']}"
    member.put("/api/account/keys/claude", json={"key": "unused"})
    member.patch("/api/account/providers", json={"text_provider": "sarvam"})
    member.get(sentences(paper)[0]["audio_url"]).raise_for_status()
    sarvam.chat.reset(), sarvam.speech.reset()
    sarvam.chat.queue(Reply(ANSWER, delay=60))
    sarvam.speech.queue(Reply(delay=2), Reply(delay=2))
    with ThreadPoolExecutor() as pool:
        audio = pool.submit(member.get, sentences(paper)[2]["audio_url"])
        answer = pool.submit(member.ask, paper, QUESTION)
        member.post(f"{path}/exports", json={}).raise_for_status()
        sarvam.chat.wait_for(requests=1, timeout=60)
        sarvam.speech.wait_for(requests=2, timeout=60)
        assert system.redis.hlen("unacked")
        if what == "paper":
            member.delete(path).raise_for_status()
        else:
            member.request("DELETE", "/api/account", json={"password": PASSWORD}).raise_for_status()
        assert (audio.result().status_code, answer.result()["outcome"]) == (404, "error")
    sarvam.chat.wait_for(dropped=1)

    eventually(lambda: all(request.status for request in sarvam.speech.requests))
    eventually(lambda: not system.redis.hlen("unacked"))
    assert system.runtime.blobs.store.list(paper["id"]).collect() == []
    stored = str(everything_stored(system.runtime))
    assert paper["id"] not in stored
    assert (member.id in stored) == (what == "paper")


def test_behind_a_proxy_each_visitor_is_throttled_alone(system):
    """This machine is a trusted proxy by default. The header's last address is the proxy's word."""
    member = system.member()

    def through_proxy(forwarded_for, password):
        with Listener(system.stack.url, headers={"X-Forwarded-For": forwarded_for}) as proxy:
            return sign_in(proxy, member.email, password).status_code

    guesses = [through_proxy(f"198.51.100.{n}, 192.0.2.1", "a guess") for n in range(11)]
    assert guesses == [401] * 10 + [429]
    assert through_proxy("192.0.2.2", PASSWORD) == 201


@contextmanager
def overheard(redis):
    """Every command that Redis is given, and so every task message and event."""
    commands = []
    with redis.monitor() as monitor:

        def listen():
            while "the end" not in (command := monitor.next_command()["command"]):
                commands.append(command)

        listener = threading.Thread(target=listen)
        listener.start()
        try:
            yield commands
        finally:
            redis.echo("the end")
            listener.join()


def test_own_keys_pay_never_fall_back_and_are_seen_only_by_their_vendors(system):
    member, sarvam, claude, responses = system.member(), system.sarvam, system.claude, []
    member.event_hooks["response"] = [lambda r: responses.append(f"{r.headers}{r.read()}")]
    good, bad = "good-canary", "bad-canary"
    sarvam.keys.add(good), claude.keys.add(good)
    for endpoint in (sarvam.chat, sarvam.speech, sarvam.transcription):
        endpoint.reset()
    with overheard(system.redis) as commands:
        for vendor in ("sarvam", "claude"):
            member.put(f"/api/account/keys/{vendor}", json={"key": good}).raise_for_status()
        member.patch("/api/account/providers", json={"text_provider": "claude"})
        paper = member.upload(PAPER)
        sarvam.transcription.queue(QUESTION)
        spoken = {"audio": ("question.wav", recording(QUESTION))}
        answer = member.post(f"/api/papers/{paper['id']}/questions", files=spoken).json()
        assert (answer["outcome"], claude.key_of(claude.chat.requests[-1])) == ("answered", good)
        member.get(answer["sentences"][0]["audio_url"]).raise_for_status()

        claude.chat.queue(Reply(status=400, error=f"The key {good} is odd."))
        assert member.ask(paper, QUESTION, speak=False)["outcome"] == "error"
        member.put("/api/account/keys/sarvam", json={"key": bad})
        member.patch("/api/account/providers", json={"text_provider": "sarvam"})
        assert member.ask(paper, QUESTION, speak=False)["outcome"] == "error"
        silent = member.get(sentences(paper)[3]["audio_url"])
        assert silent.json()["detail"] == "Sarvam did not accept your key."
        member.get("/api/account"), member.get("/api/choices")

    assert list(map(keys_sent, (sarvam.transcription, sarvam.chat))) == [{good}, {bad}]
    assert keys_sent(sarvam.speech) == {good, bad}
    rows = everything_stored(system.runtime)
    assert [row.meter for row in rows["usage"] if row.owner_id == member.id] == ["questions"]
    eventually(lambda: any(span.failed for span in system.receiver.spans("speech.speak")))
    tasks = [base64.b64decode(body) for body in re.findall(r'"body": "([^"]+)"', "".join(commands))]
    assert answer["id"] in str(tasks)
    for seen in (responses, commands, tasks, rows, system.stack.log, system.receiver.everything):
        assert "canary" not in str(seen)


def test_past_the_allowance_the_listener_is_told_and_hears_the_local_voice(system):
    member = system.member()
    paper = member.upload(PAPER + "".join(f"\nIt has {n} parts.\n" for n in range(20, 32)))
    first, *rest = [sentence["audio_url"] for sentence in sentences(paper)]
    assert member.get(first).headers["Earmark-Voice"] == "shubh"
    assert member.get("/api/choices").json()["notices"] == []
    with system.runtime.db.write() as tx:
        usage.charge(tx, member.id, "spoken", int(allowance(member, "spoken")["left"]) - 420)

    clips = [member.get(url).raise_for_status() for url in rest[:4]]
    assert [clip.headers["Earmark-Voice"] for clip in clips] == ["shubh"] + ["ljspeech"] * 3
    assert "immutable" not in clips[-1].headers["Cache-Control"]
    assert member.get(first).headers["Earmark-Voice"] == "shubh"
    (notice,) = member.get("/api/choices").json()["notices"]
    assert notice["message"].endswith("carries on in the local voice.")
    assert allowance(member, "spoken")["left"] == 0

    with system.runtime.db.write() as tx:
        usage.charge(
            tx, member.id, "spoken", SPOKEN_QUOTA - int(allowance(member, "spoken")["used"])
        )
    system.sarvam.chat.queue("Each layer has two parts [p2].")
    answer = member.ask(paper, "What does each layer have?")
    reply = member.get(answer["sentences"][0]["audio_url"]).raise_for_status()
    assert reply.headers["Earmark-Voice"] == "ljspeech"
    assert allowance(member, "spoken")["used"] == SPOKEN_QUOTA


def test_answers_and_transcription_are_billed_until_the_listeners_share_is_spent(system):
    member, sarvam = system.member(), system.sarvam
    paper = member.upload(PAPER)

    def ask_aloud():
        spoken = {"audio": ("question.wav", recording(QUESTION))}
        path = f"/api/papers/{paper['id']}/questions"
        return member.post(path, files=spoken, data={"speak": "false"}).json()["outcome"]

    def billed():
        rows = everything_stored(system.runtime)["usage"]
        return {row.meter for row in rows if row.owner_id == member.id and row.rupees > 0}

    sarvam.transcription.queue(QUESTION)
    assert ask_aloud() == "answered"
    eventually(lambda: billed() == {"answered", "transcribed"}, 10)
    with system.runtime.db.write() as tx:
        usage.bill_transcription(tx, member.id, sarvam.vendor, 1000 / 0.49 * 60)
    sarvam.chat.reset(), sarvam.transcription.reset()
    assert ask_aloud() == "quoted"
    assert sarvam.chat.requests == sarvam.transcription.requests == []


def test_what_the_vendor_refuses_costs_the_listener_nothing(system):
    member, sarvam = system.member(), system.sarvam
    paper = member.upload(PAPER)
    sarvam.chat.queue(Reply(status=400))
    assert member.ask(paper, QUESTION, speak=False)["outcome"] == "error"
    sarvam.speech.queue(Reply(status=400), Reply(status=429, retry_after=60))
    refused, limited = (member.get(sentences(paper)[1]["audio_url"]) for _ in range(2))
    assert (refused.status_code, limited.status_code) == (502, 429)
    assert limited.headers["Retry-After"] == "60"

    def meters():
        rows = everything_stored(system.runtime)["usage"]
        return {row.meter: (row.amount, row.rupees) for row in rows if row.owner_id == member.id}

    eventually(lambda: "answered" in meters())
    assert meters() == dict.fromkeys(("questions", "answered", "spoken"), (0, 0))


def test_a_hundred_uploads_do_not_keep_another_listeners_one_waiting(system):
    greedy, modest = system.member(), system.member()
    worker = system.stack.child("ingest")
    worker.suspend()
    try:
        for number in range(100):
            upload(greedy, f"This is paper {number}.").raise_for_status()
        last = upload(modest).json()["id"]
        news = system.redis.pubsub(ignore_subscribe_messages=True)
        news.psubscribe(bus.paper_topic("*"))
    finally:
        worker.resume()
    with news:
        read = (message["channel"].decode() for message in news.listen())
        before = set(iter(read.__next__, bus.paper_topic(last)))
    # In order of arrival it would be all of them. The other slot reads on meanwhile, so the exact
    # order is left to the tests of `earmark.jobs`.
    assert len(before) < 50
    greedy.request("DELETE", "/api/account", json={"password": PASSWORD}).raise_for_status()
