"""`earmark users`, run as an operator runs it."""

import json
import subprocess

import pytest

from earmark import usage
from earmark_cli.launcher.supervisor import earmark
from tests.accounts.site import PASSWORD, everything_stored, upload


def test_links_let_a_listener_in_and_back_in(host, monkeypatch):
    monkeypatch.setenv("EARMARK_PUBLIC_URL", "https://earmark.example/")
    site = host(accounts="invite")
    address, invite = site.operator("invite").stdout.strip().split("=")
    assert address == "https://earmark.example/account#invite"
    joining = {"email": "a@b.c", "password": PASSWORD, "invite": invite}
    assert site.visitor().post("/api/accounts", json=joining).status_code == 201

    links = [site.operator("reset", "A@b.c").stdout.strip() for _ in range(2)]
    resets = [{"token": link.split("#reset=")[1], "password": "a new password"} for link in links]
    replies = [site.visitor().post("/api/password-resets", json=reset) for reset in resets]
    assert [reply.status_code for reply in replies] == [403, 200]


def test_removal_asks_first_and_leaves_nothing(site):
    member = site.member()
    upload(member)
    assert site.operator("remove", member.email).exit_code == 1
    assert len(member.get("/api/papers").json()["items"]) == 1
    assert site.operator("remove", member.email, "--yes").exit_code == 0
    assert member.get("/api/papers").status_code == 401
    assert member.id not in str(everything_stored(site.runtime))
    assert site.runtime.blobs.store.list().collect() == []


@pytest.mark.usefixtures("each_database")
def test_papers_from_before_accounts_are_nobodys_until_they_are_adopted(host):
    alone, site = host(accounts="off").visitor(), host()
    earlier = {upload(alone, text).json()["id"] for text in ("One.", "Two.")}
    member = site.member()
    assert member.get("/api/papers").json()["items"] == []
    again = upload(member, "Two.").json()["id"]
    assert site.operator("adopt", member.email).stdout.endswith(": 2.\n")
    assert {item["id"] for item in member.get("/api/papers").json()["items"]} == {*earlier, again}
    assert alone.get("/api/papers").json()["items"] == []


def test_the_report_says_who_cost_what(host):
    site = host(sarvam_api_key="key")
    site.member("a@b.c")
    talker = site.member("[bold]z@b.c")
    with site.runtime.db.write() as tx:
        usage.charge(tx, talker.id, "spoken", 30_000)
        usage.charge(tx, talker.id, "questions", 1)
    report = json.loads(site.operator("usage", "--json").stdout)
    assert (report["rupees"], report["ceiling"]) == (90, 5000)
    assert [(a["email"], a["questions"], a["spoken"], a["rupees"]) for a in report["accounts"]] == [
        ("[bold]z@b.c", 1, 30_000, 90),
        ("a@b.c", 0, 0, 0),
    ]
    _, line, _, total = site.operator("usage").stdout.splitlines()
    assert total.endswith(": 90.00 rupees, deleted accounts included. The ceiling is 5,000.00.")
    assert line.split() == ["[bold]z@b.c", "0", "0.0", "1", "0", "30,000", "0", "0", "90.00"]


def test_a_mistake_gets_one_line(site, tmp_path):
    def complaint(folder):
        command = earmark("users", "reset", "a@b.c", f"--data-dir={folder}")
        return subprocess.run(command, capture_output=True, text=True).stderr

    assert complaint(site.runtime.settings.data_dir) == "earmark: There is no account for a@b.c.\n"
    assert "no database in" in complaint(tmp_path / "wrong")
    assert not (tmp_path / "wrong").exists()
