"""Upload, hear, ask, hear the answer: with no key, from the checkout and from an install."""

import io
import os
import site
import subprocess
import sys
import venv
from pathlib import Path

import av

from tests.support.stack import Stack

PROJECT = Path(__file__).parents[1]


def seconds_of(response):
    with av.open(io.BytesIO(response.raise_for_status().content)) as audio:
        return sum(frame.samples / frame.sample_rate for frame in audio.decode(audio=0))


def go_round(listener, paper, question):
    first = paper["passages"][0]["sentences"][0]
    assert (paper["status"], first["text"]) == ("ready", paper["title"])
    assert seconds_of(listener.get(first["audio_url"])) > 1
    answer = listener.ask(paper, question)
    assert answer["outcome"] == "quoted"
    said = answer["sentences"][0]
    assert said["cites"][0] in [source["id"] for source in answer["sources"]]
    assert seconds_of(listener.get(said["audio_url"])) > 1
    return " ".join(sentence["text"] for sentence in answer["sentences"])


def test_the_attention_paper(keyless, shared):
    pdf = (shared / "papers" / "labelled" / "attention.pdf").read_bytes()
    paper = keyless.listener.upload(pdf, "attention.pdf")
    assert paper["title"] == "Attention Is All You Need"
    said = go_round(keyless.listener, paper, "How many layers are in the encoder?")
    assert "6 identical layers" in said


def test_a_wheel_runs_the_loop_outside_the_checkout(tmp_path):
    """The new environment borrows the dependencies, but not the checkout's editable install."""
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path]
    subprocess.run(build, cwd=PROJECT, check=True, capture_output=True)
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin" / "python", "install", "--no-deps"]
    subprocess.run([*pip, *tmp_path.glob("*.whl")], check=True, capture_output=True)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(os.linesep.join(site.getsitepackages()))

    with Stack(tmp_path / "elsewhere", command=[home / "bin" / "earmark"]) as stack:
        assert stack.child("gateway").cmdline()[0].startswith(str(home))
        assert "<script" in stack.listener.get("/").text
        paper = stack.listener.add_sample()
        assert "70.6" in go_round(stack.listener, paper, "What is the chance with 30 people?")
