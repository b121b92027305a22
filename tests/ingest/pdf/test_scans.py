import io

import pypdf
from PIL import Image
from reportlab.lib.utils import ImageReader

from earmark.settings import Settings
from earmark_ingest.files import read_files
from earmark_ingest.pdf.page import Scan
from earmark_ingest.pipeline import read_file, read_paper
from tests.support.pdfs import Pdf, prose, scanned
from tests.support.scripts import ABSTRACT, TITLE, begun, heard, read


def unscanned(data):
    return read_file(data, "paper.pdf", 60_000, {}).unscanned


def with_picture(pdf, *area, shade=240):
    pdf.canvas.drawImage(ImageReader(Image.new("L", (8, 8), shade)), *area)
    return pdf


def test_a_scan_is_read_by_ocr_with_progress(tmp_path):
    text, progress = prose(1, 40), []
    data = scanned(Pdf().title(TITLE).heading("Abstract").paragraph(text).bytes())
    (path := tmp_path / "scan.pdf").write_bytes(data)
    [paper] = read_files([path], Settings(), lambda *done: progress.append(done))
    assert [passage.text for passage in paper.passages] == [TITLE, "Abstract", text]
    assert progress == [(0, 1), (1, 1)]


def test_scanned_columns_with_a_narrow_gutter_are_read_apart():
    left, right = (
        "Each gauge was read by hand in every week and",
        "while the sensors sent a level once in each hour",
    )
    pdf = Pdf().title(TITLE).column(72, 200, 140).lines(*[left] * 9)
    pdf.column(81 + pdf.canvas.stringWidth(left, "Times-Roman", 10), 200, 140).lines(*[right] * 9)
    paper = read_paper(scanned(pdf.bytes()), "scan.pdf", Settings())
    assert " ".join(passage.text for passage in paper.passages[1:]).split() == (
        left.split() * 9 + right.split() * 9
    )


def test_only_the_scanned_page_of_a_typeset_paper_needs_ocr():
    typeset = begun().page().paragraph(prose(1)).page()
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(with_picture(typeset, 72, 72, 468, 600).bytes()))
    writer.append(io.BytesIO(scanned(Pdf().paragraph(prose(2)).bytes())))
    writer.write(file := io.BytesIO())
    assert unscanned(file.getvalue()) == [4]


def test_a_gibberish_text_layer_needs_ocr():
    shifted = "".join(chr(ord(c) + 3) if "a" <= c <= "w" else c for c in prose(1, 200))
    assert unscanned(Pdf().paragraph(shifted).bytes()) == [1]


def test_a_scans_own_hidden_text_is_used():
    pdf = with_picture(Pdf(), 0, 0, 612, 792)
    pdf.canvas.addLiteral("3 Tr")
    pdf.title(TITLE).heading("Abstract").paragraph(ABSTRACT).paragraph(prose(1))
    assert heard(read(pdf)) == [prose(1)]


def test_hidden_text_that_has_lost_the_title_is_read_again():
    pdf = with_picture(Pdf(), 0, 0, 612, 792)
    pdf.canvas.addLiteral("3 Tr")
    assert unscanned(pdf.paragraph(prose(1)).paragraph(prose(2)).bytes()) == [1]


def test_a_page_that_cannot_be_read_is_named():
    data = with_picture(begun().page(), 0, 0, 612, 792).bytes()
    paper = read_file(data, "paper.pdf", 60_000, {2: Scan()}).paper
    assert paper.status == "ready"
    assert [notice.message for notice in paper.notices] == ["Page 2 could not be read."]
