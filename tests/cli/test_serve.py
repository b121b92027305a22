import os
import signal
import socket
import subprocess
from pathlib import Path

import psutil
import pytest

from earmark_cli.launcher.supervisor import earmark
from tests.support.stack import Stack, eventually


def refusal(tmp_path, *options, **environment):
    """What `earmark serve` says when it will not start."""
    command = earmark("serve", "--no-browser", "--port=0", f"--data-dir={tmp_path}", *options)
    result = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        said = refusal(tmp_path, f"--port={port}")
    assert said == f"earmark: Port {port} is in use. Choose another with --port.\n"


def test_with_accounts_off_it_serves_only_this_machine(tmp_path):
    assert "EARMARK_ACCOUNTS" in refusal(tmp_path, "--host=0.0.0.0")
    assert "EARMARK_ACCOUNTS" in refusal(tmp_path, EARMARK_PUBLIC_URL="https://earmark.example")


def test_a_bad_setting_is_named(tmp_path):
    assert refusal(tmp_path, EARMARK_CONTEXT_CAP="lots").startswith("earmark: EARMARK_CONTEXT_CAP")
    assert "EARMARK_ANTHROPIC_API_KEY" in refusal(tmp_path, EARMARK_TEXT_PROVIDER="claude")
    assert "EARMARK_REDIS_URL" in refusal(tmp_path, EARMARK_REDIS_URL="redis://127.0.0.1:9")


def test_a_failed_download_gets_one_line(tmp_path, redis_url):
    said = refusal(
        tmp_path,
        EARMARK_CACHE_DIR=str(tmp_path / "cache"),
        EARMARK_REDIS_URL=redis_url,
        HF_HUB_OFFLINE="1",
    )
    assert said.splitlines()[-1].startswith("earmark: Could not download")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_it_stops_a_download(tmp_path, redis_url, how):
    with socket.create_server(("127.0.0.1", 0)) as silent_hub:
        environment = os.environ | {
            "EARMARK_CACHE_DIR": str(tmp_path / "cache"),
            "EARMARK_REDIS_URL": redis_url,
            "HF_ENDPOINT": f"http://127.0.0.1:{silent_hub.getsockname()[1]}",
        }
        command = earmark("serve", "--no-browser", "--port=0", f"--data-dir={tmp_path}")
        silent_hub.settimeout(60)
        with subprocess.Popen(command, env=environment) as serve, silent_hub.accept()[0]:
            (download,) = psutil.Process(serve.pid).children()
            serve.send_signal(how)
            assert serve.wait(30) == 0
            assert is_gone(download)


def test_a_cache_folder_that_cannot_be_made_gets_one_line(tmp_path, redis_url):
    (tmp_path / "file").touch()
    cache = str(tmp_path / "file" / "cache")
    said = refusal(tmp_path, EARMARK_CACHE_DIR=cache, EARMARK_REDIS_URL=redis_url)
    assert cache in said.splitlines()[-1]


def test_two_systems_cannot_share_a_data_folder(keyless):
    assert "already using" in refusal(keyless.data_dir)


def test_its_redis_and_data_are_closed_to_other_users(keyless):
    sockets = keyless.child("redis").net_connections("all")
    assert {connection.family for connection in sockets} == {socket.AF_UNIX}
    for folder in (Path(keyless.child("redis").cwd()), keyless.data_dir):
        assert folder.stat().st_mode & 0o077 == 0


@pytest.mark.skipif(not psutil.LINUX, reason="reads Linux's memory maps")
def test_the_gateway_loads_no_parser_and_no_model(keyless):
    keyless.listener.ask(keyless.listener.add_sample(), "What is the chance with 30 people?")
    loaded = " ".join(area.path for area in keyless.child("gateway").memory_maps())
    assert [name for name in ("pdfium", "onnx", "ctranslate2") if name in loaded] == []


def test_children_come_back_stop_together_and_forget_nothing(tmp_path):
    with Stack(tmp_path) as stack:
        listener = stack.listener
        paper = listener.add_sample()
        path, place = f"/api/papers/{paper['id']}", paper["passages"][3]["sentences"][0]["id"]
        listener.put(f"{path}/place", json={"sentence_id": place}).raise_for_status()

        killed = stack.child("answer")
        killed.kill()
        eventually(lambda: stack.child("answer") not in (None, killed))
        answer = listener.ask(paper, "What is the chance with 30 people?")
        assert answer["outcome"] == "quoted"

        family = psutil.Process(stack.process.pid).children(recursive=True)
        assert stack.stop(signal.SIGINT) == 0
        eventually(lambda: all(map(is_gone, family)), 5)

        stack.start()
        assert listener.get(path).json() == {**paper, "place": place}
        (kept,) = listener.get(f"{path}/questions").json()["items"]
        assert kept["sentences"] == answer["sentences"]

        family = psutil.Process(stack.process.pid).children(recursive=True)
        stack.stop(signal.SIGKILL if psutil.LINUX else signal.SIGTERM)
        eventually(lambda: all(map(is_gone, family)), 15)
