"""Limits that must hold across processes: here, two speech workers."""

import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from earmark_cli.launcher.supervisor import earmark
from tests.hosting.staging import FIRST_RUN, PATIENT, HoldingSarvam, herons
from tests.support.deployment import Deployment
from tests.support.stack import eventually

pytestmark = FIRST_RUN

MEGABYTE = 1 << 20


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with HoldingSarvam() as sarvam:
        limits = {"EARMARK_AUDIO_CACHE_MB": "1", "EARMARK_SARVAM_RPM": "60"}
        dotenv = {**sarvam.env, **PATIENT, **limits, "EARMARK_ACCOUNTS": "open"}
        with Deployment(tmp_path_factory.mktemp("limits"), dotenv) as system:
            system.start("speech-2")
            eventually(lambda: system.runtime.bus.workers()["narration"] == 2, 200)
            yield system, sarvam, system.sign_up()


@pytest.fixture
def system(running):
    """With the vendor's minute unused."""
    system, sarvam, _ = running
    for key in system.runtime.bus.redis.scan_iter("vendor*"):
        system.runtime.bus.redis.delete(key)
    sarvam.reset()
    return system


def unheard(listener, count, words):
    """The audio addresses of so many different sentences."""
    text = "\n\n".join(f"On day {day} the herons {'waded ' * words}home." for day in range(count))
    passages = listener.upload(herons(text))["passages"][-count:]
    return [passage["sentences"][0]["audio_url"] for passage in passages]


def test_the_audio_cache_stays_within_its_bound_and_remakes_what_it_dropped(running, system):
    _, sarvam, listener = running
    first, *others, last = unheard(listener, 30, words=25)
    with ThreadPoolExecutor(4) as pool:
        clips = [listener.get(first), *pool.map(listener.get, others), listener.get(last)]
    assert sum(len(clip.raise_for_status().content) for clip in clips) > 1.2 * MEGABYTE
    kept = sum(file.stat().st_size for file in system.volume("data").rglob("*.mp3"))
    assert MEGABYTE / 2 < kept <= MEGABYTE
    assert (listener.get(last).status_code, len(sarvam.speech.requests)) == (200, 30)
    assert (listener.get(first).status_code, len(sarvam.speech.requests)) == (200, 31)


def test_workers_share_one_vendor_limit_and_narration_leaves_room_for_answers(running, system):
    _, sarvam, listener = running
    with ThreadPoolExecutor(50) as pool:
        clips = list(pool.map(listener.get, unheard(listener, 50, words=1)))
    assert sorted(clip.status_code for clip in clips) == [200] * 45 + [429] * 5
    assert len(sarvam.speech.requests) == 45
    answer = listener.ask(listener.upload(herons()), "How many herons?")
    assert listener.get(answer["sentences"][0]["audio_url"]).status_code == 200


@pytest.mark.parametrize(
    ("host", "url"), [("0.0.0.0", ""), ("", ""), ("127.0.0.1", "https://earmark.example.org")]
)
def test_a_lone_gateway_without_accounts_will_not_serve_beyond_loopback(host, url, monkeypatch):
    monkeypatch.setenv("EARMARK_PUBLIC_URL", url)
    # The port is taken, so that nothing is served even if the refusal is missing.
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = earmark("gateway", f"--host={host}", f"--port={taken.getsockname()[1]}")
        done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and "set EARMARK_ACCOUNTS" in done.stderr
