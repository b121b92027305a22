import io
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from sqlalchemy import func, select, update

from earmark import jobs
from earmark.handlers import handle
from earmark.messages import FetchArxiv, ReadPaper, RenderPage
from earmark.paper import MAX_BYTES
from earmark.store import blobs, papers
from earmark.store.tables import JobRow, PaperRow
from earmark_ingest import page_images
from earmark_ingest.tasks import HANDLERS
from tests.support.pdfs import Pdf, prose, scanned
from tests.support.scripts import OPENING, TITLE, begun
from tests.support.work import store_paper, work_off

PAPER = begun().bytes()


class Arxiv(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, time.monotonic()))
        status, headers, body = {
            "/pdf/1706.03762": (200, {}, PAPER),
            "/pdf/hep-th/9901001v2": (200, {}, PAPER),
            "/pdf/2101.00001": (200, {"Content-Length": MAX_BYTES + 1}, b"%PDF-"),
            "/pdf/2101.00002": (200, {}, b"<html>Withdrawn</html>"),
            "/pdf/2101.00003": (
                302,
                {"Location": f"http://localhost:{self.server.server_port}"},
                b"",
            ),
        }.get(self.path, (404, {}, b""))
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def arxiv():
    with ThreadingHTTPServer(("127.0.0.1", 0), Arxiv) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def settings(settings, arxiv):
    url = f"http://127.0.0.1:{arxiv.server_port}"
    return settings.model_copy(update={"arxiv_base_url": url, "context_cap": 600})


def queue(runtime, message, data=None, **fields):
    paper_id = store_paper(runtime, status="queued", file_name="paper.pdf").id
    if data is not None:
        runtime.blobs.put(blobs.source(paper_id), data)
    with runtime.db.write() as tx:
        jobs.enqueue(tx, message(paper_id=paper_id, **fields))
    return paper_id


def load(runtime, paper_id):
    with runtime.db.read() as db:
        row = db.get(PaperRow, paper_id)
        return row, papers.load(db, row)


def test_a_paper_is_read_once_however_often_it_is_asked_for(runtime):
    paper_id = queue(runtime, ReadPaper, PAPER)
    work_off(runtime, HANDLERS)
    HANDLERS[0].run(runtime, ReadPaper(paper_id=paper_id))
    row, paper = load(runtime, paper_id)
    assert (paper.status, paper.title, paper.pages) == ("ready", TITLE, [(612, 792)])
    assert [passage.text for passage in paper.passages] == OPENING
    assert not row.over_cap


def test_a_paper_over_the_cap_is_marked(runtime):
    paper_id = queue(runtime, ReadPaper, begun().paragraph(prose(1)).bytes())
    work_off(runtime, HANDLERS)
    row, paper = load(runtime, paper_id)
    assert row.over_cap
    assert [notice.code for notice in paper.notices] == ["over_cap"]


def test_a_bad_file_fails_at_its_first_attempt(runtime):
    paper_id = queue(runtime, ReadPaper, PAPER[:500])
    work_off(runtime, HANDLERS)
    assert "truncated" in load(runtime, paper_id)[1].error
    with runtime.db.read() as db:
        assert db.scalar(select(func.count()).select_from(JobRow)) == 0


def test_a_page_is_rendered(runtime):
    paper_id = queue(runtime, RenderPage, PAPER, page=1)
    work_off(runtime, page_images.HANDLERS)
    image = Image.open(io.BytesIO(runtime.blobs.get(blobs.page_image(paper_id, 1))))
    assert (image.format, image.height) == ("WEBP", pytest.approx(1800, abs=1))


def test_a_scan_can_be_played_before_it_is_whole_and_its_ids_stand(runtime):
    pdf, texts = Pdf().title(TITLE), [prose(page, 30) for page in range(4)]
    for text in texts:
        pdf.skip(100).paragraph(text).page()
    paper_id = queue(runtime, ReadPaper, scanned(pdf.bytes()))
    work_off(runtime, HANDLERS[:1])
    seen = []
    for page in range(1, 5):
        handle(runtime, HANDLERS[1], HANDLERS[1].message(paper_id=paper_id, pages=(page,)))
        row, paper = load(runtime, paper_id)
        assert (row.pages_scanned, row.pages_to_scan) == (page, 4)
        seen.append(paper)
    early, whole = seen[2:]
    assert (early.status, whole.status) == ("queued", "ready")
    assert early.passages == whole.passages[:2]
    assert [(p.id, p.text) for p in whole.passages] == [
        (f"p{number}", text) for number, text in enumerate([TITLE, *texts], 1)
    ]


def test_arxiv_is_asked_once_in_three_seconds(runtime, arxiv):
    ids = [queue(runtime, FetchArxiv, arxiv_id=name) for name in ("1706.03762", "hep-th/9901001v2")]
    while len(arxiv.requests) < 2:
        with runtime.db.write() as tx:
            tx.execute(update(JobRow).values(leased_until=None))
        work_off(runtime, HANDLERS)
        time.sleep(0.1)
    assert arxiv.requests[1][1] - arxiv.requests[0][1] >= 3
    assert [load(runtime, paper_id)[1].title for paper_id in ids] == [TITLE, TITLE]


@pytest.mark.parametrize(
    ("arxiv_id", "cause"),
    [
        ("2101.00001", "larger than 100 MB"),
        ("2101.00002", "sent no PDF"),
        ("2101.00003", "pointed elsewhere"),
        ("2101.99999", "no PDF with the id"),
    ],
)
def test_a_failed_import_names_its_cause(runtime, arxiv, arxiv_id, cause):
    paper_id = queue(runtime, FetchArxiv, arxiv_id=arxiv_id)
    work_off(runtime, HANDLERS)
    assert cause in load(runtime, paper_id)[1].error
    assert len(arxiv.requests) == 1
