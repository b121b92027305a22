from threading import Event

import pytest
from playwright.sync_api import expect

from tests.browser import papers
from tests.browser.visitor import PATIENCE_SECONDS, PHONE, clatter
from tests.support.vendors import Reply

FIRST = "The encoder is composed of a stack of 6 identical layers."
SECOND = "Each layer has two parts."


@pytest.fixture
def reply(paper):
    (cited,) = (passage["id"] for passage in paper["passages"] if FIRST in passage["text"])
    return f"{FIRST} [{cited}] {SECOND} [{cited}]"


@pytest.fixture
def let_reply(sarvam, reply):
    """The model keeps `reply` back until this is called."""
    allowed = Event()
    sarvam.chat.queue(lambda _: allowed.wait(PATIENCE_SECONDS) and reply)
    yield allowed.set
    allowed.set()


def test_an_answer_shows_its_stage_then_sentences_then_a_source_on_the_page(
    visitor, page, let_reply
):
    visitor.play_from("We describe a small model")

    place = visitor.type(papers.QUESTION)

    expect(page.locator(".exchange .stage")).to_have_text("Looking in the paper…")
    let_reply()
    expect(page.locator(".answer > span")).to_have_text([f"{FIRST}A", f"{SECOND}A"])
    expect(page.locator(".verdict")).to_have_text("Checked against the paper")
    assert visitor.resumption().items() >= {"what": place, "start": 0}.items()
    assert [clip["whole"] for clip in visitor.heard if clip["what"] == "reply"] == [True] * 3

    page.get_by_role("button", name="2 Model · page 1").click()

    expect(page.locator(".page .box.source").first).to_be_in_viewport()
    visitor.until(lambda: page.get_by_alt_text("Page 1").evaluate("(img) => img.naturalWidth"))
    visitor.button("Back to the reading").click()
    expect(page.locator("#text .current")).to_be_in_viewport()


def test_a_dropped_stream_goes_on_with_nothing_lost_or_doubled(visitor, page, sarvam, reply):
    def break_off_in_the_second_sentence(route):
        stream = route.fetch().text()
        route.fulfill(body=stream[: stream.index(SECOND)], content_type="text/event-stream")

    sarvam.chat.queue(reply)
    page.route("**/questions", break_off_in_the_second_sentence)
    page.route("**/questions/*/events", lambda route: route.abort(), times=1)

    visitor.type(papers.QUESTION)

    expect(page.locator(".verdict")).to_have_text("Checked against the paper")
    expect(page.locator(".answer > span")).to_have_text([f"{FIRST}A", f"{SECOND}A"])
    expect(visitor.button("Play")).to_be_visible()
    assert [clip["what"] for clip in visitor.heard] == ["reply", "reply"]
    assert len(sarvam.chat.requests) == 1


def test_an_answer_outlasts_a_reload_and_can_be_flagged(visitor, page, keyed, paper, let_reply):
    visitor.type(papers.QUESTION)
    visitor.until(lambda: page.evaluate("sessionStorage.length"))

    page.reload()
    expect(page.locator(".exchange .stage")).to_be_visible()
    let_reply()

    expect(page.locator(".answer > span")).to_have_text([f"{FIRST}A", f"{SECOND}A"])
    flag = visitor.button("Flag this answer as wrong")
    flag.click()
    expect(page.get_by_role("dialog")).to_contain_text("The operator of this Earmark will see")
    visitor.button("Flag it").click()
    expect(flag).to_have_attribute("aria-pressed", "true")
    history = keyed.listener.get(f"/api/papers/{paper['id']}/questions").json()["items"]
    assert [answer["flagged"] for answer in history] == [True]
    assert visitor.heard == []


def test_an_answer_is_interrupted_by_tapping_to_talk_on_a_phone(visit, keyed, paper, sarvam, reply):
    visitor = visit(keyed, **PHONE)
    page = visitor.open(paper)
    sarvam.chat.queue(Reply(f"{reply} It", end="stall"), "[none]")
    sarvam.transcription.queue("Who paid for the work?")
    visitor.play_from("We describe a small model")
    visitor.button("Questions").tap()
    place = visitor.type(papers.QUESTION)
    visitor.hears("reply")

    seconds = visitor.will_say("Who paid for the work?")
    visitor.button("Hold to ask").tap()
    visitor.wait_while_speaking(seconds)
    assert visitor.is_silent
    visitor.button("Tap to send").tap()

    expect(page.locator(".verdict")).to_have_text(["Stopped.", "The paper doesn't say."])
    assert visitor.resumption().items() >= {"what": place, "start": 0}.items()


def test_hands_free_interrupts_an_answer_to_have_it_repeated(visitor, page, sarvam, reply):
    sarvam.chat.queue(Reply(f"{reply} It", end="stall"))
    sarvam.transcription.queue("Say that again.")
    visitor.will_say("Say that again.")
    visitor.type(papers.QUESTION)
    first = visitor.hears("reply")

    visitor.button("Hands-free").click()

    def beginnings():
        heard = visitor.heard
        return [
            clip for clip in heard if clip["url"] == heard[first]["url"] and not clip["resumed"]
        ]

    visitor.until(lambda: len(beginnings()) == 2)
    expect(page.locator(".verdict")).to_have_text(["Stopped."])


def test_hands_free_reads_on_through_a_noise_and_hears_a_voice_in_it(visit, keyed, paper, sarvam):
    visitor = visit(keyed, speed=0.5)
    page = visitor.open(paper)
    sarvam.transcription.queue("Bookmark this.")
    visitor.will_say(clatter(5), "Bookmark this, please.")
    visitor.play_from("We describe a small model")

    visitor.button("Hands-free").click()

    expect(page.locator("#bookmarks li")).to_have_count(1)
    assert [clip["resumed"] for clip in visitor.heard[:2]] == [False, True]


def test_a_headset_key_asks_and_silence_sends(visitor, page, sarvam):
    sarvam.transcription.queue("Bookmark this.")
    visitor.button("Settings").click()
    page.get_by_role("switch").check()
    page.keyboard.press("Escape")
    visitor.will_say("Bookmark this.")

    page.evaluate("mediaKeys.nexttrack()")

    expect(page.locator("#bookmarks li")).to_have_text([papers.TITLE])
    assert visitor.open_microphones == 0


def test_silence_is_not_a_question(visitor, page):
    visitor.play_from("We describe a small model")

    place = visitor.hold_and_say(0.3)

    expect(page.locator("#toasts")).to_have_text("I didn't catch that.")
    expect(page.locator(".exchange")).to_have_count(0)
    assert visitor.resumption()["what"] == place


def test_a_refused_microphone_leaves_typing(visit, keyed, paper):
    visitor = visit(keyed, permissions=[], **PHONE)
    page = visitor.open(paper)
    visitor.play_from("We describe a small model")

    visitor.button("Hold to ask").tap()

    expect(page.locator("#toasts")).to_contain_text("You can still type your question.")
    expect(page.get_by_label("Your question")).to_be_focused()
    visitor.until(lambda: not visitor.is_silent)


def test_each_command_is_carried_out(visitor, page, sarvam):
    def obeys(command):
        """Gives the place when the command was given, and what is read first after it."""
        place, count = visitor.type(command), page.evaluate("typedAt.length")
        read = visitor.until(
            lambda: [c for c in visitor.heard if c["typed"] == count and c["what"] != "reply"]
        )
        return place, read[0]["what"]

    ids = [span.get_attribute("data-id") for span in page.locator("#text span").all()]
    assert obeys("continue") == ("p1s1", "p1s1")
    assert obeys("go to the introduction")[1] == "p4s1"
    visitor.hears("p5s1")
    place, read = obeys("repeat that")
    assert read == place
    place, read = obeys("go back")
    assert read == ids[ids.index(place) - 1]
    obeys("slower")
    assert visitor.audio("playbackRate") == 2.75
    obeys("faster")
    assert visitor.audio("playbackRate") == 3
    visitor.play_from("Translation has long been done")
    assert obeys("skip this section")[1] == "p7s1"

    visitor.type("pause")

    expect(visitor.button("Play")).to_be_visible()
    expect(page.locator(".exchange")).to_have_count(0)
    assert sarvam.chat.requests == []
