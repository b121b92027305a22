import json
import subprocess
import sys

from tests.support.scripts import ABSTRACT, TITLE, begun


def script(*arguments):
    command = [sys.executable, "-m", "earmark_cli", "script", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_it_prints_what_is_said(tmp_path):
    (path := tmp_path / "paper.pdf").write_bytes(begun().bytes())
    result = script(path)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == f"{TITLE}.\n\nAbstract.\n\n{ABSTRACT}\n\n"


def test_json_has_a_paper_a_line_in_order_failed_ones_included(tmp_path):
    files = {"a.pdf": begun().bytes(), "b.pdf": b"", "c.md": b"# Notes on Rain\n\nIt fell.\n"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    result = script("--json", *(tmp_path / name for name in [*files, "missing.pdf"]))
    assert [(p["title"], p["status"]) for p in map(json.loads, result.stdout.splitlines())] == [
        (TITLE, "ready"),
        ("b", "failed"),
        ("Notes on Rain", "ready"),
        ("missing", "failed"),
    ]
    assert result.returncode == 1
    assert "b.pdf: This file is empty." in result.stderr
