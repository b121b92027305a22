"""The account's pages, in a browser."""

import shutil
import socket
import threading

import pytest
import uvicorn
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.accounts.site import PASSWORD, everything_stored
from tests.support.programs import unavailable

EMAIL, MARKUP = "reader@example.org", "<img src=x onerror=alert(1)>"


@pytest.fixture
def served(host):
    site = host(accounts="invite", sarvam_api_key="operator's")
    server = uvicorn.Server(uvicorn.Config(site.app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        site.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield site
        server.should_exit = True
        thread.join()


@pytest.fixture
def page(served):
    chromium = shutil.which("chromium") or unavailable("chromium is not on PATH")
    expect.set_options(timeout=30_000)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium) as it,
    ):
        page, faults = it.new_page(base_url=served.url, viewport={"width": 360, "height": 740}), []
        page.on("pageerror", faults.append)
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        yield page
        assert faults == []


def submit(page, button, fields):
    for label, value in fields.items():
        page.get_by_label(label).first.fill(value)
    page.get_by_role("button", name=button, exact=True).click()


def check_looks(page):
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_account_from_invite_to_deletion(served, page, monkeypatch):
    monkeypatch.setenv("EARMARK_PUBLIC_URL", served.url)
    page.goto("/")
    expect(page.get_by_text("You need an invite link")).to_be_visible()
    submit(page, "Sign in", {"Email": EMAIL, "Password": PASSWORD})
    expect(page.get_by_role("alert")).to_contain_text("do not match")
    check_looks(page)

    page.goto(served.operator("invite").stdout.strip())
    expect(page.get_by_role("heading", level=1)).to_have_text("Create an account")
    check_looks(page)
    submit(page, "Create account", {"Email": EMAIL, "Password": PASSWORD})
    page.get_by_role("link", name="Account", exact=True).click()
    expect(page.get_by_text("300,000 of 300,000 characters")).to_be_visible()

    submit(page, "Save Anthropic key", {"Anthropic key": "sk-own"})
    expect(page.get_by_label("Answers")).to_have_value("claude")
    submit(page, "Create", {"Name for a new token": MARKUP})
    expect(page.get_by_text(MARKUP)).to_be_visible()
    bearer = {"Authorization": f"Bearer {page.get_by_label('Copy it now').input_value()}"}
    check_looks(page)
    page.get_by_label("Speech").select_option("local")
    expect(page.get_by_text("Sarvam voices")).to_be_hidden()
    assert served.visitor().get("/api/account", headers=bearer).json()["speech_provider"] == "local"
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text(MARKUP)).to_be_hidden()
    assert served.visitor().get("/api/account", headers=bearer).status_code == 401

    submit(
        page, "Change password", {"Current password": PASSWORD, "New password": "the second one"}
    )
    expect(page.get_by_text("Your password is changed.")).to_be_visible()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")
    submit(page, "Sign in", {"Email": EMAIL, "Password": "the second one"})
    page.wait_for_url(f"{served.url}/")

    page.goto(served.operator("reset", EMAIL).stdout.strip())
    expect(page.get_by_role("heading", level=1)).to_have_text("Choose a new password")
    check_looks(page)
    submit(page, "Save and sign in", {"New password": "the third one"})
    page.get_by_role("link", name="Account", exact=True).click()
    submit(page, "Delete", {"Your password": "the third one"})
    page.get_by_role("button", name="Delete everything").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")
    assert EMAIL not in str(everything_stored(served.runtime))
