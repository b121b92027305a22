import contextlib
import io
import json
import subprocess
import sys

import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earmark.paper import MAX_BYTES
from earmark_ingest.document import UnreadableError
from earmark_ingest.pipeline import read_file
from tests.support.pdfs import BOLD, ITALIC, ROMAN, Pdf, paper_pdf, prose
from tests.support.scripts import TITLE, begun, read

PAPER = begun().bytes()


def locked(password):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(PAPER))
    writer.encrypt(password, "owner", permissions_flag=0, algorithm="AES-256")
    writer.write(file := io.BytesIO())
    return file.getvalue()


def blank_pages(count):
    pdf = Pdf()
    for _ in range(count):
        pdf.page()
    return pdf.bytes()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: PAPER[: len(PAPER) // 2], "truncated"),
        (lambda: locked("secret"), "password"),
        (lambda: b"<!doctype html><html>Sign in</html>", "not a PDF.*web page"),
        (lambda: b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
        (lambda: blank_pages(2), "No text"),
        (lambda: blank_pages(1001), "1,001 pages, and the limit is 1,000"),
        (lambda: bytes(MAX_BYTES + 1), "100 MB"),
    ],
)
def test_a_bad_file_fails_with_its_cause(make, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(make())


def test_a_file_with_no_pages_does_not_get_the_last_files_cause():
    pypdf.PdfWriter().write(file := io.BytesIO())
    for data, cause in ((locked("secret"), "password"), (file.getvalue(), "no pages")):
        with pytest.raises(UnreadableError, match=cause):
            read(data)


@pytest.mark.parametrize("data", [locked(""), b"\r\n" + PAPER, PAPER + bytes(5000)], ids=len)
def test_a_file_locked_against_copying_or_padded_reads_the_same(data):
    assert read(data).passages == read(PAPER).passages


def test_a_pdf_is_known_by_its_content():
    assert read_file(PAPER, "download", 60_000, {}).paper.title == TITLE


def test_a_paper_over_the_cap_is_marked_and_still_read_to_its_end():
    data = paper_pdf(TITLE, {f"{n} Part": prose(n) for n in range(1, 9)})
    paper = read_file(data, "paper.pdf", 1000, {}).paper
    assert [notice.code for notice in paper.notices] == ["over_cap"]
    assert (paper.passages[-1].text, paper.passages[-1].narrated) == (prose(8), True)
    assert read(data).notices == []


SCRAPS = [
    *("Abstract", "References", "Contents", "Table 1", "Figure 2.", "Algorithm 1", "(3)", "x = y"),
    *("1", "2", "3", "-", "•", "´", "T", "[1] A. B. C. 1999", "Keywords:", "1.2 Methods", "by"),
    *("Ada Byron, Li Wei", "a-", prose(1, 14), prose(2, 9).lower()[:-1], "Notes: none"),
]


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([30, 72, 84, 200, 316, 520]),
            st.integers(1, 30).map(lambda row: row * 12 + 400 * (row > 20)),
            st.sampled_from(SCRAPS),
            st.sampled_from([6, 8, 10, 10, 10, 14, 28]),
            st.sampled_from([ROMAN, ROMAN, BOLD, ITALIC, "Courier"]),
        ),
        min_size=8,
        max_size=60,
    )
)
def test_any_arrangement_of_text_gives_a_paper_with_boxes_on_its_page(scraps):
    pdf = Pdf()
    for scrap in scraps:
        pdf.at(*scrap)
    with contextlib.suppress(UnreadableError):
        for passage in read(pdf).passages:
            for box in (box for sentence in passage.sentences for box in sentence.boxes):
                assert 0 <= box.left <= box.right <= 1
                assert 0 <= box.top <= box.bottom <= 1


def test_the_labelled_papers_that_need_no_ocr_meet_the_targets(shared, tmp_path):
    folder = shared / "papers" / "labelled"
    labels = json.loads((folder / "labels.json").read_text())
    labels = sorted((x for x in labels if x["text_layer"] == "ok"), key=lambda x: x["file"])
    (tmp_path / "labels.json").write_text(json.dumps(labels))
    papers = "\n".join(read((folder / x["file"]).read_bytes()).model_dump_json() for x in labels)
    scorer = [sys.executable, shared / "tools" / "score_scripts.py", tmp_path]
    report = subprocess.run(scorer, input=papers, capture_output=True, text=True, check=True).stdout
    counts = (count.split()[1].split("/") for count in report.splitlines()[-1].split(", "))
    shares = [int(part) / int(whole) for part, whole in counts]
    assert all(map(float.__ge__, shares, [0.95, 0.96, 0.96, 0.999])), report
