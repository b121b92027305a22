import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import papers
from tests.browser.visitor import PHONE


def violations(page):
    found = Axe().run(page).response["violations"]
    return [(rule["id"], node["target"]) for rule in found for node in rule["nodes"]]


@pytest.mark.parametrize(
    "device", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}], ids=["desk", "phone"]
)
def test_no_screen_has_an_axe_violation(visit, keyed, sarvam, device):
    visitor = visit(keyed, reduced_motion="reduce", **device)
    page = visitor.open()
    assert violations(page) == []

    paper = keyed.listener.upload(papers.PDF, "paper.pdf")
    page.reload()
    expect(page.locator(".paper-row")).to_be_visible()
    assert violations(page) == []

    sarvam.chat.queue("Each layer has two parts [p8].")
    visitor.open(paper)
    page.keyboard.press("b")
    page.keyboard.press("/")
    visitor.type("How many parts has a layer?")
    expect(page.locator(".source-link")).to_be_visible()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]

    page.keyboard.press("v")
    openers = ["#speed", "#show-outline", "#show-settings", "#show-exports"]
    for opener in filter(page.is_visible, openers):
        page.click(opener)
        assert violations(page) == []
        page.keyboard.press("Escape")


def test_the_chosen_appearance_outlasts_a_reload(visitor, page):
    visitor.button("Settings").click()
    page.get_by_label("Dark").check()

    page.reload()

    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 25, 24)")
