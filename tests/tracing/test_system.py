"""The whole system on real processes: Sarvam hears and speaks, and Claude writes."""

import json
import re
from types import SimpleNamespace

import pytest

from tests.support.speech import recording
from tests.support.stack import Stack, eventually
from tests.support.vendors import Claude, Reply, Sarvam
from tests.tracing.receiver import PROMPTLY, Receiver

FACT = "The pangolin colony has 412 burrows"
PAPER = rf"""# Axolotl Notes

{FACT}. {"It was a long, dry summer on the plain. " * 12}

The narwhal rate is $\sum_{{i=1}}^{{n}} \frac{{\alpha_i}}{{\beta_i^2}} \odot \mathcal{{W}}$ here.
"""
QUESTION = "How many burrows does the quokka say there are?"
PRIVATE = re.compile("axolotl|pangolin|narwhal|quokka|wombat|burrows|loopback-key", re.IGNORECASE)


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    """After a session with failures in it, and after the system has stopped."""
    with Receiver() as receiver, Claude() as claude, Sarvam() as sarvam:
        environment = {
            **claude.env,
            **sarvam.env,
            **PROMPTLY,
            "EARMARK_TEXT_PROVIDER": "claude",
            "EARMARK_LOG_LEVEL": "info",
            "OTEL_EXPORTER_OTLP_ENDPOINT": receiver.url,
        }
        with Stack(tmp_path_factory.mktemp("traced"), environment) as stack:
            spoken = use(stack.listener, claude, sarvam, receiver)
        yield SimpleNamespace(receiver=receiver, log=stack.log, spoken=spoken)


def use(listener, claude, sarvam, receiver):
    claude.chat.default = Reply(status=400, error="The narwhal is refused.")
    paper = listener.upload(PAPER, "wombat.md")
    path = f"/api/papers/{paper['id']}"
    eventually(lambda: listener.get(path).json()["cleaning"]["fell_back"])

    sarvam.transcription.queue(QUESTION)
    claude.chat.queue("The pangolin colony has 999 burrows [p2].", f"{FACT} [p2].")
    audio = {"audio": ("wombat.wav", recording("How many burrows?"))}
    spoken = listener.post(f"{path}/questions", files=audio).raise_for_status().json()
    assert (spoken["transcript"], spoken["outcome"]) == (QUESTION, "answered")
    eventually(lambda: receiver.spans("run/reply.SpeakReply"))
    listener.get(spoken["sentences"][0]["audio_url"]).raise_for_status()
    listener.get(paper["passages"][0]["sentences"][0]["audio_url"]).raise_for_status()

    assert listener.upload(b"%PDF-1.4\n(axolotl) wombat", "wombat.pdf")["status"] == "failed"
    assert listener.post(f"{path}/questions", json={"question": ["quokka"]}).status_code == 422
    assert listener.get("/api/papers/axolotl?q=quokka").status_code == 404
    assert listener.ask(paper, QUESTION, speak=False)["outcome"] == "error"
    sarvam.speech.default = Reply(status=403)
    assert listener.get(paper["passages"][-1]["sentences"][0]["audio_url"]).is_error
    listener.get("/healthz")
    return spoken


def trace_of(receiver, span):
    return [other for other in receiver.spans() if other.trace_id == span.trace_id]


def answer_span(system):
    spans = system.receiver.spans("ask.answer")
    return next(s for s in spans if s.attributes["earmark.question_id"] == system.spoken["id"])


def test_a_spoken_question_is_one_trace(system):
    trace = trace_of(system.receiver, answer_span(system))
    assert {(span.name, span.service) for span in trace} >= {
        ("POST /api/papers/{paper_id}/questions", "earmark-gateway"),
        ("speech.transcribe", "earmark-reply"),
        ("ask.answer", "earmark-answer"),
        ("speech.speak", "earmark-reply"),
    }
    ids = {span.id for span in trace}
    assert [span.service for span in trace if span.parent not in ids] == ["earmark-gateway"]


def test_only_the_answer_is_a_gen_ai_span(system):
    spans = system.receiver.spans()
    assert {s.name for s in spans if any(k.startswith("gen_ai.") for k in s.attributes)} == {
        "ask.answer"
    }
    about = answer_span(system).attributes
    assert about["earmark.stopped_by"] == ["figure"]
    assert about["confident.trace.tags"] == ["claude", "en", "answered"]
    assert about["confident.trace.thread_id"] in system.spoken["sentences"][0]["audio_url"]


def test_an_upload_and_its_cleaning_are_one_trace(system):
    trace = trace_of(system.receiver, system.receiver.spans("paper.clean")[0])
    assert {(span.name, span.service) for span in trace} >= {
        ("POST /api/papers", "earmark-gateway"),
        ("paper.read", "earmark-ingest"),
        ("paper.clean", "earmark-clean"),
    }


def test_health_checks_make_no_span(system):
    assert not [span for span in system.receiver.spans() if re.search("healthz|readyz", span.name)]


def test_logs_are_json_and_carry_the_trace(system):
    lines = [json.loads(line) for line in system.log.splitlines() if line.startswith("{")]
    [ended] = [line for line in lines if line["message"].endswith("ended as answered")]
    assert ended["trace_id"] == answer_span(system).trace_id
    assert ended["trace_id"] in {record.trace_id.hex() for record in system.receiver.logs()}
    steps = [line["message"] for line in lines if line.get("trace_id") == ended["trace_id"]]
    assert {re.sub(r" in \d+ ms$", "", step) for step in steps} >= {
        "POST /api/papers/{paper_id}/questions: 200",
        "run/reply.Transcribe: done",
        "run/answer.AnswerQuestion: done",
    }


def test_a_vendors_refusal_is_logged_with_its_task_and_fails_its_span(system):
    lines = [json.loads(line) for line in system.log.splitlines() if line.startswith("{")]
    warnings = {(line.get("task"), line["message"]) for line in lines if "paper_id" in line}
    assert warnings >= {
        ("answer.AnswerQuestion", "Claude refused the request (400)."),
        ("answer.AnswerQuestion", "The question ended as error (refused)"),
        ("narration.SpeakNarration", "Sarvam did not accept the server's key."),
    }
    assert {s.name for s in system.receiver.spans() if s.failed} >= {"ask.answer", "speech.speak"}
    assert not answer_span(system).failed


def test_nothing_private_is_in_a_span_a_metric_or_a_log(system):
    assert PRIVATE.findall(system.receiver.everything + system.log) == []


@pytest.mark.parametrize(
    ("name", "attributes"),
    [
        ("earmark.questions", {"outcome": "answered"}),
        ("earmark.questions", {"outcome": "error", "reason": "refused"}),
        ("earmark.check.stops", {"rule": "figure"}),
        ("earmark.cleaning.batches", {"result": "fell_back"}),
        ("earmark.audio.requests", {"cache": "hit"}),
    ],
)
def test_what_happened_once_is_counted_once(system, name, attributes):
    assert system.receiver.count(name, **attributes) == 1


def test_each_sentence_that_had_to_be_made_is_a_miss(system):
    assert system.receiver.count("earmark.audio.requests", cache="miss") == 2


def test_tokens_are_counted(system):
    counted = system.receiver.count("earmark.tokens", provider="claude", type="output")
    assert 0 < counted <= answer_span(system).attributes["gen_ai.usage.output_tokens"]
