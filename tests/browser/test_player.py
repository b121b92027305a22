from playwright.sync_api import expect

from tests.browser import papers
from tests.support.pdfs import Pdf, scanned
from tests.support.vendors import Reply


def test_reads_in_order_to_the_end_and_plays_what_it_skipped_on_request(visitor, page, paper):
    visitor.play_from("Names and numbers")

    expect(page.locator("#time-left")).to_have_text("Finished")
    narrated = [s["id"] for p in paper["passages"] if p["narrated"] for s in p["sentences"]]
    assert [(clip["what"], clip["whole"]) for clip in visitor.heard] == [
        (id_, True) for id_ in narrated[-4:]
    ]

    visitor.button("Play what was skipped: References").click()

    visitor.hears(paper["passages"][-1]["sentences"][0]["id"])


def test_a_paper_left_at_its_last_sentence_opens_as_finished(visitor, keyed, paper):
    last = [p for p in paper["passages"] if p["narrated"]][-1]["sentences"][-1]
    keyed.listener.put(f"/api/papers/{paper['id']}/place", json={"sentence_id": last["id"]})

    expect(visitor.open(paper).locator("#time-left")).to_have_text("Finished")
    visitor.button("Play").click()

    assert visitor.hears("p1s1") == 0


def test_audio_is_fetched_a_little_ahead_and_a_pause_keeps_its_moment(visit, keyed, paper):
    visitor = visit(keyed, speed=0.5)
    page, fetched = visitor.open(paper), []
    page.on("request", lambda request: "/audio" in request.url and fetched.append(request.url))
    id_ = visitor.play_from("We describe a small model")
    visitor.until(lambda: len(fetched) == 3 and visitor.audio("currentTime") > 0.2)
    assert (visitor.audio("playbackRate"), visitor.audio("preservesPitch")) == (0.5, True)

    page.evaluate("mediaKeys.pause()")
    assert visitor.is_silent
    assert page.evaluate("navigator.mediaSession.metadata.title") == papers.TITLE
    page.evaluate("mediaKeys.play()")

    assert visitor.hears(id_, after=1) == 1
    assert visitor.heard[1]["start"] > 0.2
    assert [url.split("/")[-2] for url in fetched] == ["p3s1", "p3s2", "p3s3"]


def test_sentences_that_are_hurried_past_are_not_fetched(visit, keyed, paper):
    visitor = visit(keyed, speed=0.5)
    page, fetched = visitor.open(paper), set()
    page.on("request", lambda request: fetched.add(request.url.split("/")[-2]))
    visitor.play_from("We describe a small model")

    page.evaluate("async () => { for (let i = 0; i < 7; i++) await mediaKeys.nexttrack() }")

    visitor.hears("p6s1")
    assert fetched & {"p5s1", "p5s2", "p5s3", "p6s1"} == {"p6s1"}


def test_only_one_tab_speaks(visitor, page):
    other = visitor.context.new_page()
    other.goto(page.url)
    visitor.play_from("We describe a small model")

    other.get_by_role("button", name="Play", exact=True).click()

    expect(visitor.button("Play")).to_be_visible()
    assert visitor.is_silent
    assert page.locator("#time-left").inner_text() != "Finished"


def test_the_keyboard_the_outline_and_the_printed_page_move_the_place(visitor, page):
    for key, place in [("ArrowRight", "p2s1"), ("Shift+ArrowRight", "p4s1"), ("ArrowLeft", "p3s3")]:
        page.keyboard.press(key)
        assert visitor.place == place
    page.get_by_role("navigation").get_by_role("button", name="Conclusion").click()
    expect(page.locator("#text .current")).to_have_text("4 Conclusion")
    expect(page.locator("#text .current")).to_be_in_viewport()

    page.keyboard.press("v")
    box = page.locator(".box.current")
    expect(box).to_be_in_viewport()
    page.get_by_alt_text("Page 1").click(position=_just_below(box))

    visitor.until(lambda: visitor.heard)
    assert visitor.heard[0]["what"] == "p13s1"


def _just_below(box):
    return box.evaluate(
        "(box) => ({x: box.offsetLeft + 20, y: box.offsetTop + 1.8 * box.offsetHeight})"
    )


def test_a_sentence_that_cannot_be_voiced_is_tried_again_then_reported(visitor, page):
    tries = []

    def refuse(route):
        tries.append(route.request.url)
        route.fulfill(status=502, json={"detail": "The voice is out of order."})

    busy = {"status": 429, "headers": {"Retry-After": "1"}}
    page.route("**/p1s1/audio*", lambda route: route.abort(), times=1)
    page.route("**/p1s1/audio*", lambda route: route.fulfill(**busy), times=1)
    page.route("**/p2s1/audio*", refuse)

    visitor.button("Play").click()

    expect(page.locator("#toasts")).to_contain_text("read aloud. The voice is out of order.")
    visitor.hears("p3s1")
    assert [clip["what"] for clip in visitor.heard[:2]] == ["p1s1", "p3s1"]
    assert len(tries) >= 3


def test_without_a_connection_the_reading_stops_at_its_place(visitor, page):
    visitor.context.set_offline(True)
    visitor.button("Play").click()

    expect(page.locator("#toasts")).to_contain_text(
        "The reading stopped. Earmark cannot be reached"
    )
    visitor.context.set_offline(False)
    visitor.button("Play").click()

    assert visitor.hears("p1s1") == 0


def test_another_voice_and_language_take_over_at_once(visitor, page, sarvam):
    visitor.play_from("We describe a small model")
    visitor.button("Settings").click()

    page.get_by_label("Voice", exact=True).select_option("ritu")
    visitor.until(lambda: "voice=ritu&lang=en" in visitor.heard[-1]["url"])
    with page.expect_request("**/audio?voice=ritu&lang=hinglish*"):
        page.get_by_label("Language").select_option("hinglish")


def test_english_in_place_of_hinglish_is_explained(visitor, page, sarvam):
    sarvam.chat.queue(*["1| यह"] * 20)
    visitor.button("Settings").click()
    page.get_by_label("Voice", exact=True).select_option("ritu")
    page.get_by_label("Language").select_option("hinglish")
    page.keyboard.press("Escape")

    visitor.button("Play").click()

    expect(page.locator("#notices")).to_contain_text("Some sentences are read in English")


def test_another_voice_than_the_chosen_one_is_explained_once(visitor, page):
    notice = {"code": "local_voice", "message": "The allowance has run out."}

    def in_the_free_voice(route):
        response = route.fetch()
        route.fulfill(response=response, headers=response.headers | {"earmark-voice": "ljspeech"})

    page.route("**/p{1,2}s1/audio*", in_the_free_voice)
    page.route(
        "**/choices", lambda route: route.fulfill(json=route.fetch().json() | {"notices": [notice]})
    )

    visitor.button("Play").click()

    visitor.hears("p3s1")
    expect(page.locator(".notice")).to_have_text([notice["message"]])


def test_a_failed_cleaning_is_told_and_can_be_tried_again(visitor, keyed, sarvam):
    sarvam.chat.queue(Reply(status=400))
    page = visitor.open(keyed.listener.upload(papers.markdown(Noise="It has a bro- ken word.")))
    expect(visitor.button("Try again")).to_be_visible()
    sarvam.chat.queue(lambda request: request.last_message)

    visitor.button("Try again").click()

    expect(page.locator(".notice")).to_have_count(0)
    assert len(sarvam.chat.requests) == 2


def test_play_can_be_pressed_while_a_scan_is_being_read(visitor):
    page = visitor.open()
    visitor.upload("scan.pdf", scanned(Pdf().title("A Scanned Note").bytes()))
    visitor.button("Play").click()

    visitor.hears("p1s1")
    expect(page.get_by_role("heading", level=1)).to_have_text("A Scanned Note")


def test_an_audiobook_shows_its_cost_first_and_notes_download(visitor, page, sarvam):
    visitor.button("Bookmark this sentence").click()
    expect(page.locator("#bookmarks li")).to_have_count(1)
    visitor.button("Take it with you").click()
    expect(page.locator("#estimate")).to_contain_text("characters to voice, for about ₹")
    assert sarvam.speech.requests == []

    visitor.button("Make the audiobook").click()

    with page.expect_download() as audiobook:
        page.get_by_role("link", name="Download", exact=True).click()
    assert audiobook.value.suggested_filename == f"{papers.TITLE}.m4b"
    assert audiobook.value.path().read_bytes()[4:8] == b"ftyp"
    with page.expect_download() as notes:
        page.get_by_role("link", name="Download as Markdown").click()
    assert f"> {papers.TITLE}" in notes.value.path().read_text()
