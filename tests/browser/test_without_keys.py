"""The whole loop with a real voice, a real ear and quoted answers."""

import re

from playwright.sync_api import expect

from tests.browser import papers
from tests.browser.visitor import clatter


def test_a_real_paper_is_read_and_a_typed_question_answered(visit, keyless, shared):
    visitor = visit(keyless)
    page = visitor.open()
    attention = (shared / "papers" / "labelled" / "attention.pdf").read_bytes()
    # The same file twice is one paper, and other tests have asked about this one.
    visitor.upload("x.pdf", attention + b"\n% in a browser\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("Attention Is All You Need")
    visitor.play_from("The dominant sequence transduction models")

    place = visitor.type(papers.QUESTION)

    expect(page.locator(".answer")).to_contain_text("N = 6 identical layers")
    expect(page.locator(".source-link").first).to_contain_text("Stacks · page 3")
    assert visitor.resumption().items() >= {"what": place, "start": 0}.items()


def test_upload_play_ask_aloud_resume_command_and_reload(visit, keyless):
    visitor = visit(keyless)
    page = visitor.open()
    visitor.upload("paper.pdf", papers.PDF)
    expect(page).to_have_title(f"{papers.TITLE} · Earmark")
    visitor.button("Play").click()
    visitor.hears("p3s1")

    place = visitor.hold_and_say(papers.QUESTION)

    expect(page.locator(".exchange h3")).to_have_text(re.compile("how many layers", re.I))
    expect(page.locator(".answer")).to_contain_text("a stack of 6 identical layers")
    assert visitor.open_microphones == 0
    assert visitor.resumption().items() >= {"what": place, "start": 0}.items()
    assert all(clip["whole"] for clip in visitor.heard if clip["what"] == "reply")

    visitor.hold_and_say("Go to the conclusion.")

    expect(page.locator("#section")).to_have_text("4 Conclusion")
    visitor.play_from("Readers preferred")
    visitor.button("Pause").click()
    place = visitor.place
    visitor.until(lambda: keyless.listener.get(_api(page)).json()["place"] == place)

    page.reload()

    expect(page.locator("#text .current")).to_have_attribute("data-id", place)
    expect(page.locator(".answer")).to_have_count(1)
    expect(page.locator(".answer")).to_contain_text("a stack of 6 identical layers")


def test_hands_free_shrugs_off_a_noise_and_hears_a_whole_question(visit, keyless):
    visitor = visit(keyless, speed=1)
    page = visitor.open(keyless.listener.upload(papers.markdown("Hands-free")))
    visitor.play_from("We describe a small model")

    visitor.will_say(clatter())
    ended = []
    # The page closes a stream once it has its last event, which counts as either.
    for ending in ("requestfinished", "requestfailed"):
        page.on(ending, lambda request: ended.append(request.url))
    visitor.button("Hands-free").click()

    visitor.until(lambda: any(clip["resumed"] for clip in visitor.heard))
    visitor.until(lambda: any(url.endswith("/questions") for url in ended))
    expect(page.locator(".exchange, #toasts p:not(:has-text('Hands-free'))")).to_have_count(0)
    visitor.button("Hands-free").click()
    visitor.until(lambda: visitor.open_microphones == 0)

    visitor.will_say(papers.QUESTION)
    visitor.button("Hands-free").click()

    expect(page.locator(".exchange h3")).to_have_text(re.compile("^how many layers", re.I))
    place = visitor.place
    for _ in range(8):
        page.keyboard.press("+")
    assert visitor.resumption().items() >= {"what": place, "start": 0}.items()


def test_markup_in_a_title_a_question_and_an_answer_stays_text(visit, keyless):
    visitor = visit(keyless)
    markup = "<img src=x onerror=alert(1)><b>bold</b>"
    sentence = f"The page shows {markup} as it stands."
    paper = keyless.listener.upload(papers.markdown(Markup=re.sub("[<>]", r"\\\g<0>", sentence)))
    keyless.listener.patch(f"/api/papers/{paper['id']}", json={"title": f"{markup} d_{{model}}"})
    page = visitor.open()
    page.get_by_role("link", name=markup).click()

    visitor.type(f"What does the page show for {markup}?")

    expect(page.locator(".source-link")).to_be_visible()
    for part in ("h1", "#text .paragraph", ".exchange h3", ".answer", ".source-link"):
        expect(page.locator(part).first).to_contain_text(markup)
    expect(page.locator("h1 sub")).to_have_text("model")
    expect(page.locator("img, b:text('bold')")).to_have_count(0)


def _api(page):
    return f"/api/papers/{page.url.rpartition('/')[2]}"
