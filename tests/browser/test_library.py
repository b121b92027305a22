from playwright.sync_api import expect

from tests.browser import papers

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_newcomer_hears_the_sample_with_one_press(visitor):
    page = visitor.open()

    visitor.button("Play the sample").click()

    visitor.hears("p2s1")
    page.get_by_role("link", name="Library").click()
    expect(page.locator(".paper-row")).to_contain_text("Shared Birthdays")
    assert visitor.is_silent


def test_dropped_papers_can_be_found_renamed_and_deleted(visitor, keyed):
    page = visitor.open()
    titles = page.locator(".paper-row:visible a")
    files = [["a.md", papers.markdown("Café Talk")], ["b.md", ""], ["c.md", papers.markdown("Tea")]]

    page.evaluate(DROP, files)

    expect(titles).to_have_text(["Tea", "Café Talk"])
    expect(page.locator("#uploads")).to_have_text("b.md: The file is empty.")
    page.get_by_role("searchbox").fill("talk CAFE")
    expect(titles).to_have_text(["Café Talk"])
    page.get_by_role("searchbox").fill("")

    visitor.button("Rename Tea").click()
    page.get_by_role("textbox", name="Title").fill("Green tea")
    page.keyboard.press("Enter")
    visitor.button("Delete Green tea").click()
    visitor.button("Cancel").click()
    visitor.button("Delete Café Talk").click()
    visitor.button("Delete").click()

    expect(titles).to_have_text(["Green tea"])
    assert [p["title"] for p in keyed.listener.get("/api/papers").json()["items"]] == ["Green tea"]


def test_what_cannot_be_added_or_opened_says_why(visitor):
    page = visitor.open()
    page.get_by_label("arXiv link or id").fill("a paper about cats")
    visitor.button("Fetch").click()
    expect(page.locator("#toasts")).to_contain_text("That is not an arXiv id or link.")

    visitor.upload("cut.pdf", papers.PDF[:500])
    expect(page.locator(".notice.error")).to_contain_text("truncated")
    expect(visitor.button("Play")).to_be_disabled()

    page.goto(f"{visitor.url}/#/papers/gone")
    expect(page.get_by_role("heading", level=1)).to_have_text("There is no such paper.")


def test_a_listener_who_is_signed_out_comes_back_to_the_paper(visitor, paper):
    page = visitor.page
    page.route("**/api/choices", lambda route: route.fulfill(status=401), times=1)

    page.goto(f"{visitor.url}/#/papers/{paper['id']}", wait_until="commit")
    page.wait_for_url("**/account")
    page.goto(visitor.url)

    expect(page.get_by_role("heading", level=1)).to_have_text(papers.TITLE)
