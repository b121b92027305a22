import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from markdown_it import MarkdownIt

from earmark_gateway.papers.arxiv import arxiv_id
from tests.support.pdfs import paper_pdf
from tests.support.stack import eventually, read_events


def markdown(title):
    return f"# {title}\n\n## Method\n\nWe counted 412 herons. They stood in the marsh all day.\n"


def sentences(paper):
    return [sentence for passage in paper["passages"] for sentence in passage["sentences"]]


@pytest.fixture
def listener(keyless):
    return keyless.listener


def test_progress_ends_with_done(listener):
    accepted = listener.post("/api/papers", files={"file": ("a.md", markdown("Progress"))})
    assert (accepted.status_code, accepted.json()["status"]) == (202, "queued")
    with listener.stream("GET", f"/api/papers/{accepted.json()['id']}/events") as response:
        *progress, done = read_events(response)
    assert {event["type"] for event in progress} == {"progress"}
    assert (done["type"], done["status"], done["passages"]) == ("done", "ready", 3)


def test_the_same_file_at_once_under_many_names_is_one_paper(listener, keyless):
    with ThreadPoolExecutor(6) as pool:
        papers = list(pool.map(lambda n: listener.upload(markdown("Twice"), f"{n}.md"), range(6)))
    assert len({paper["id"] for paper in papers}) == 1
    sources = (keyless.data_dir / "blobs").glob("*/source")
    assert [source.read_bytes() for source in sources].count(markdown("Twice").encode()) == 1


def test_a_failed_paper_is_tried_afresh_and_listed_once(listener):
    first, second = (listener.upload(b"%PDF-1.7 cut short", "cut.pdf") for _ in range(2))
    assert (first["status"], second["status"]) == ("failed", "failed")
    listed = {item["id"] for item in listener.get("/api/papers").json()["items"]}
    assert second["id"] in listed and first["id"] not in listed
    refusal = listener.post(f"/api/papers/{second['id']}/questions", json={"question": "Why?"})
    assert (refusal.status_code, refusal.json()["detail"]) == (409, second["error"])


def test_an_empty_upload_names_its_cause(listener):
    response = listener.post("/api/papers", files={"file": ("a.pdf", b"")})
    assert (response.status_code, response.json()) == (422, {"detail": "The file is empty."})


def test_an_upload_over_the_limit_is_refused_before_it_is_sent(keyless):
    with socket.create_connection(("127.0.0.1", keyless.port), timeout=30) as connection:
        connection.sendall(
            b"POST /api/papers HTTP/1.1\r\nHost: localhost\r\nContent-Length: 200000000\r\n"
            b"Content-Type: multipart/form-data; boundary=b\r\n\r\n--b\r\n"
        )
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_the_place_and_a_new_name_show_in_the_library(listener):
    paper = listener.upload(markdown("Place"))
    path, last = f"/api/papers/{paper['id']}", sentences(paper)[-1]["id"]
    assert listener.put(f"{path}/place", json={"sentence_id": "p99s1"}).status_code == 404
    listener.put(f"{path}/place", json={"sentence_id": last}).raise_for_status()
    listener.patch(path, json={"title": " Herons "}).raise_for_status()
    first = listener.get("/api/papers").json()["items"][0]
    assert (first["id"], first["title"]) == (paper["id"], "Herons")
    assert 0 < first["seconds_left"] < first["seconds"]
    assert listener.get(path).json()["place"] == last


def test_deleting_a_paper_removes_its_files(listener, keyless):
    paper = listener.upload(markdown("Deleted"))
    audio = sentences(paper)[0]["audio_url"]
    listener.get(audio).raise_for_status()
    assert listener.delete(f"/api/papers/{paper['id']}").status_code == 204
    assert listener.get(audio).status_code == 404
    eventually(lambda: not (keyless.data_dir / "blobs" / paper["id"]).exists())


def test_a_page_is_drawn_on_request(listener):
    pdf = paper_pdf("Drawn Pages", {"Method": ["We counted 412 herons in the marsh."]})
    path = f"/api/papers/{listener.upload(pdf, 'a.pdf')['id']}/pages"
    assert listener.get(f"{path}/1").content[8:12] == b"WEBP"
    assert listener.get(f"{path}/2").status_code == 404


def test_audio_is_cacheable_only_at_its_current_address(listener):
    url = sentences(listener.upload(markdown("Cache")))[-1]["audio_url"]
    current, outdated = listener.get(url), listener.get(f"{url}0")
    assert current.content == outdated.content
    assert "immutable" in current.headers["Cache-Control"]
    assert "no-cache" in outdated.headers["Cache-Control"]


@pytest.mark.parametrize(
    ("wanted", "part"), [("0-1", slice(0, 2)), ("100-", slice(100, None)), ("-5", slice(-5, None))]
)
def test_audio_comes_in_ranges(listener, wanted, part):
    url = sentences(listener.upload(markdown("Ranges")))[-1]["audio_url"]
    response = listener.get(url, headers={"Range": f"bytes={wanted}"})
    assert (response.status_code, response.content) == (206, listener.get(url).content[part])


def test_audio_that_was_lost_from_the_disk_is_made_again(listener, keyless):
    paper = listener.upload(markdown("Lost"))
    listener.get(sentences(paper)[0]["audio_url"]).raise_for_status()
    (clip,) = (keyless.data_dir / "blobs" / paper["id"] / "clips").iterdir()
    clip.unlink()
    assert listener.get(sentences(paper)[0]["audio_url"]).content == clip.read_bytes()


def test_hinglish_narration_says_what_it_needs(listener):
    paper = listener.upload(markdown("Hinglish"))
    url = sentences(listener.get(f"/api/papers/{paper['id']}?lang=hinglish").json())[0]["audio_url"]
    refusal = listener.get(url)
    offered = {
        x["id"]: x["cannot_narrate"] for x in listener.get("/api/choices").json()["languages"]
    }
    assert (refusal.status_code, offered["en"]) == (409, None)
    assert refusal.json()["detail"] == offered["hinglish"]


def test_notes_hold_bookmarks_and_answers_as_plain_text(listener):
    paper = listener.upload(markdown("Notes"))
    path, title = f"/api/papers/{paper['id']}", "1. <b>Herons</b>\r\n![x](y) *and* `egrets`"
    listener.patch(path, json={"title": title})
    listener.put(f"{path}/bookmarks/{sentences(paper)[-1]['id']}").raise_for_status()
    listener.ask(paper, "How many herons were <i>counted</i>?", speak=False)
    response = listener.get(f"{path}/notes")
    page = MarkdownIt().render(response.text)
    assert "<h1>1. &lt;b&gt;Herons&lt;/b&gt; ![x](y) *and* `egrets`</h1>" in page
    assert "<p>They stood in the marsh all day.</p>" in page
    assert "<h3>How many herons were &lt;i&gt;counted&lt;/i&gt;?</h3>" in page
    assert response.headers["Content-Disposition"].endswith("%20and%20egrets.md")


@pytest.mark.parametrize(
    ("reference", "id_"),
    [
        ("1706.03762", "1706.03762"),
        ("arXiv:1706.03762v7", "1706.03762v7"),
        ("https://arxiv.org/abs/0706.0001?context=cs", "0706.0001"),
        ("arxiv.org/pdf/1706.03762v7.pdf", "1706.03762v7"),
        ("https://doi.org/10.48550/arXiv.1706.03762", "1706.03762"),
        ("hep-th/9901001", "hep-th/9901001"),
        ("math.GT/0309136", "math/0309136"),
        ("https://evil.example/abs/1706.03762", None),
        ("1706.03762/../../x", None),
        ("attention is all you need", None),
    ],
)
def test_only_the_id_is_taken_from_an_arxiv_reference(reference, id_):
    assert arxiv_id(reference) == id_
