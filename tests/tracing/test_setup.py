"""What the `OTEL_*` variables do, and what a log may hold. Set-up needs a process of its own."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from earmark.telemetry.variables import SIGNALS, exporter_names
from tests.support.stack import free_port
from tests.tracing.receiver import Receiver, attributes

START = """
import logging, sys
from earmark import logs, metrics, telemetry
logs.start("answer")
telemetry.start("answer")
"""
EMIT = """
with telemetry.span("work", pages=3):
    logging.getLogger("earmark.test").warning("Something is %s", "odd")
    metrics.count_stop("figure")
print(any(name.startswith("opentelemetry.sdk") for name in sys.modules))
"""
LEAK = """
import asyncio, errno, gc, threading, warnings
import celery, pydantic
secret = sys.argv[1]
log = logging.getLogger("earmark.test")

def parse(**ids):
    try:
        pydantic.TypeAdapter(int).validate_python(secret)
    except pydantic.ValidationError as error:
        raise OSError(errno.ENOSPC, secret, secret) from error

try:
    with telemetry.span("ours"), telemetry.tracer.start_as_current_span("a library's"):
        parse()
except OSError as error:
    log.exception("Failed with %s", error)

logging.getLogger("pypdf._reader").warning(f"Odd object {secret}")
own = logging.getLogger("RapidOCR")
own.propagate = False
own.addHandler(logging.StreamHandler(sys.stdout))
own.warning("No text in %s", secret)
warnings.warn(f"Cannot decode {secret}")
thread = threading.Thread(target=parse)
thread.start()
thread.join()

async def forget():
    asyncio.create_task(asyncio.to_thread(parse))
    await asyncio.sleep(0.1)

asyncio.run(forget())
gc.collect()
ids = {"paper_id": "paper1", "arxiv_id": secret}
celery.Celery(fixups=[]).task(parse, name="parse").apply(kwargs=ids)
parse()
"""
ALL = {"/v1/traces", "/v1/metrics", "/v1/logs"}


def run(code, *arguments, **variables):
    command = [sys.executable, "-c", START + code, *arguments]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def test_with_no_variable_the_sdk_is_not_imported():
    done = run(EMIT)
    assert done.stdout == "False\n"
    line = json.loads(done.stderr)
    assert (line["level"], line["service"]) == ("warning", "answer")
    assert line["message"] == "Something is odd"
    assert "trace_id" not in line


def test_at_level_info_logs_have_trace_ids_with_no_collector():
    assert len(json.loads(run(EMIT, EARMARK_LOG_LEVEL="INFO").stderr)["trace_id"]) == 32


def test_a_disabled_sdk_is_not_imported_whatever_else_is_set(receiver):
    asking = {"EARMARK_LOG_LEVEL": "info", "OTEL_EXPORTER_OTLP_ENDPOINT": receiver.url}
    assert run(EMIT, OTEL_SDK_DISABLED="true", **asking).stdout == "False\n"
    assert receiver.paths == set()


def test_one_endpoint_sends_all_three_and_logs_carry_the_trace(receiver):
    done = run(EMIT, OTEL_EXPORTER_OTLP_ENDPOINT=receiver.url)
    assert receiver.paths == ALL
    [span], [record], line = receiver.spans(), receiver.logs(), json.loads(done.stderr)
    assert (span.service, span.attributes) == ("earmark-answer", {"earmark.pages": 3})
    assert (line["trace_id"], line["span_id"]) == (span.trace_id, span.id)
    assert (record.trace_id.hex(), record.body.string_value) == (span.trace_id, "Something is odd")
    assert receiver.count("earmark.check.stops", rule="figure") == 1


@pytest.mark.parametrize(
    ("variables", "signals"),
    [
        ({"OTEL_LOGS_EXPORTER": "none"}, ["traces", "metrics"]),
        ({"OTEL_TRACES_EXPORTER": "NONE", "OTEL_METRICS_EXPORTER": "otlp, none"}, ["logs"]),
        ({"OTEL_EXPORTER_OTLP_ENDPOINT": "", "OTEL_LOGS_EXPORTER": "console"}, ["logs"]),
        ({"OTEL_SDK_DISABLED": "true"}, []),
    ],
)
def test_which_signals_the_variables_ask_for(monkeypatch, variables, signals):
    for name, value in {"OTEL_EXPORTER_OTLP_ENDPOINT": "http://127.0.0.1:9", **variables}.items():
        monkeypatch.setenv(name, value)
    assert [signal for signal in SIGNALS if exporter_names(signal)] == signals


def test_a_signal_that_is_off_or_misnamed_leaves_the_others_on(receiver):
    off = {"OTEL_LOGS_EXPORTER": "none", "OTEL_METRICS_EXPORTER": "unheard-of"}
    done = run(EMIT, OTEL_EXPORTER_OTLP_ENDPOINT=receiver.url, **off)
    assert receiver.paths == {"/v1/traces"}
    assert "No exporter of metrics is named 'unheard-of'" in done.stderr


def test_a_signals_own_endpoint_sends_only_that_signal(receiver):
    run(
        EMIT,
        OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=f"{receiver.url}/own/traces",
        OTEL_EXPORTER_OTLP_HEADERS="x-confident-api-key=loopback",
        OTEL_SERVICE_NAME="renamed",
    )
    [(path, headers, _)] = receiver.received
    assert (path, headers["x-confident-api-key"]) == ("/own/traces", "loopback")
    assert receiver.spans()[0].service == "renamed"


def test_each_signal_has_its_own_protocol(receiver):
    run(
        EMIT,
        OTEL_EXPORTER_OTLP_PROTOCOL="grpc",
        OTEL_EXPORTER_OTLP_ENDPOINT=receiver.serve_grpc(),
        OTEL_EXPORTER_OTLP_LOGS_PROTOCOL="http/protobuf",
        OTEL_EXPORTER_OTLP_LOGS_ENDPOINT=f"{receiver.url}/v1/logs",
    )
    assert receiver.paths == {"grpc/traces", "grpc/metrics", "/v1/logs"}
    assert [span.name for span in receiver.spans()] == ["work"]


def test_a_collector_that_is_away_does_not_hold_up_the_exit():
    began = time.monotonic()
    away = f"http://127.0.0.1:{free_port()}"
    done = run(EMIT, OTEL_EXPORTER_OTLP_ENDPOINT=away, OTEL_EXPORTER_OTLP_TIMEOUT="120")
    assert (done.returncode, done.stdout) == (0, "True\n")
    assert time.monotonic() - began < 30


def test_failures_keep_their_type_and_stack_and_lose_their_text(receiver):
    done = run(LEAK, "axolotl", OTEL_EXPORTER_OTLP_ENDPOINT=receiver.url)
    assert "axolotl" not in done.stdout + done.stderr + receiver.everything
    assert done.stdout == "(text withheld)\n"

    lines = [json.loads(line) for line in done.stderr.splitlines()]
    assert [line["logger"] for line in lines] == [
        "earmark.test",
        "pypdf._reader",
        "py.warnings",
        "earmark.logs",
        "asyncio",
        "celery.app.trace",
        "earmark.logs",
    ]
    assert lines[0]["message"] == "Failed with OSError (ENOSPC)"
    assert lines[2]["message"].endswith(": UserWarning")
    for line in [lines[0], *lines[3:]]:
        assert line["exception.type"] == "OSError"
        assert "in parse" in line["exception.stacktrace"]
    assert [(line.get("task"), line.get("paper_id")) for line in lines[-2:]] == [
        ("parse", "paper1"),
        (None, None),
    ]
    assert "ValidationError" in lines[0]["exception.stacktrace"]
    assert attributes(receiver.logs()[0])["exception.type"] == "OSError"

    assert {span.name for span in receiver.spans() if span.failed} == {
        "ours",
        "a library's",
        "run/parse",
    }
    assert receiver.spans("ours")[0].attributes == {"error.type": "OSError"}


def test_an_operator_may_ask_for_the_text_of_failures():
    lines = run(LEAK, "axolotl", EARMARK_LOG_CONTENT="true").stderr.splitlines()
    ours, librarys, *_ = map(json.loads, lines)
    assert "input_value='axolotl'" in ours["exception.stacktrace"]
    assert librarys["message"] == "Odd object axolotl"


RESEND = """
from earmark import jobs
from earmark.messages import ReadPaper
from earmark.runtime import Runtime
from earmark.settings import Settings
from tests.support.work import store_paper
import time
runtime = Runtime(Settings())
with telemetry.span("upload"):
    paper = store_paper(runtime)
    with runtime.db.write() as tx:
        jobs.enqueue(tx, ReadPaper(paper_id=paper.id))
runtime.bus.redis.flushall()
while not runtime.bus.depth("ingest"):
    time.sleep(0.2)
    jobs.resend_lost(runtime.db, runtime.bus.depth)
"""


def test_a_task_that_redis_lost_is_sent_again_in_its_own_trace(receiver, runtime):
    done = run(
        RESEND,
        OTEL_EXPORTER_OTLP_ENDPOINT=receiver.url,
        EARMARK_DATA_DIR=str(runtime.settings.data_dir),
        EARMARK_REDIS_URL=runtime.settings.redis_url,
        PYTHONPATH=str(Path(__file__).parents[2]),
    )
    [upload], sent = receiver.spans("upload"), receiver.spans("apply_async/ingest.ReadPaper")
    assert ([span.parent for span in sent], done.stderr) == ([upload.id] * 2, "")
