import json

import pytest
from typer.testing import CliRunner

from earmark.errors import EarmarkError
from earmark_cli.main import app
from earmark_evals.runs.records import Run
from tests.evals.scripted import BLEU, PAPER, judging
from tests.support.vendors import Claude, Sarvam


class Bench:
    """`earmark eval` on a small paper, with its own data folder."""

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        self.runs = folder / "data" / "evals"
        self.paper, self.goldens = folder / "paper.md", folder / "goldens.jsonl"
        self.paper.write_text(PAPER)
        self.write(BLEU)
        self._monkeypatch = monkeypatch
        self.set(EARMARK_DATA_DIR=folder / "data", COLUMNS=200)
        monkeypatch.chdir(folder)

    def set(self, **variables):
        for name, value in variables.items():
            self._monkeypatch.setenv(name, str(value))

    def write(self, *goldens):
        self.goldens.write_text("".join(json.dumps(golden) + "\n" for golden in goldens))

    def command(self, *arguments):
        return CliRunner().invoke(app, ["eval", *map(str, arguments)], catch_exceptions=False)

    def invoke(self, *options):
        return self.command(self.goldens, "--paper", self.paper, *options)

    def run(self, *options):
        result = self.invoke("--json", *options)
        run = Run.model_validate_json(result.stdout)
        assert result.exit_code == (0 if run.succeeded else 1)
        return run

    def refusal(self, *options):
        with pytest.raises(EarmarkError) as error:
            self.invoke(*options)
        return str(error.value)


@pytest.fixture
def bench(tmp_path, monkeypatch):
    """The judge's `DEEPEVAL_*` variables must stay set: DeepEval reads them again at exit."""
    return Bench(tmp_path, monkeypatch)


@pytest.fixture
def answerer(bench):
    with Sarvam() as sarvam:
        bench.set(**sarvam.env)
        yield sarvam.chat


@pytest.fixture
def judge(bench, answerer):
    with Claude() as claude:
        claude.chat.default = judging()
        bench.set(**claude.env)
        yield claude.chat
