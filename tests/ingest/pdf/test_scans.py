import io

import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from earmark.settings import Settings
from earmark_ingest.files import read_files
from earmark_ingest.pdf.ocr.scan import Scan
from earmark_ingest.pdf.reader import scan_page
from earmark_ingest.pipeline import read_file, read_paper
from tests.support.pdfs import BOLD, Pdf, prose, scanned
from tests.support.scripts import ABSTRACT, TITLE, begun, heard, read, texts_of


def unscanned(data):
    return read_file(data, "paper.pdf", 60_000, {}).unscanned


def with_picture(pdf, *area, shade=240):
    pdf.canvas.drawImage(ImageReader(Image.new("L", (8, 8), shade)), *area)
    return pdf


def askew(data, degrees, rotate=0):
    """A scan of the first page, turned anticlockwise, that asks to be shown turned clockwise."""
    image = pypdfium2.PdfDocument(data)[0].render(scale=3, grayscale=True).to_pil()
    image = image.rotate(degrees, Image.BICUBIC, expand=degrees % 90 == 0, fillcolor=255)
    image.save(file := io.BytesIO(), "PDF", resolution=216, quality=90)
    writer = pypdf.PdfWriter(clone_from=file)
    writer.pages[0].rotate(rotate)
    writer.write(file := io.BytesIO())
    return file.getvalue()


def recognised(data):
    return read_paper(data, "scan.pdf", Settings())


def with_hidden_text(*paragraphs):
    pdf = with_picture(Pdf(), 0, 0, 612, 792)
    pdf.canvas.addLiteral("3 Tr")
    pdf.title(TITLE).heading("Abstract").paragraph(ABSTRACT)
    for text in paragraphs:
        pdf.paragraph(text)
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
    paper = recognised(scanned(pdf.bytes()))
    assert " ".join(passage.text for passage in paper.passages[1:]).split() == (
        left.split() * 9 + right.split() * 9
    )


@pytest.mark.parametrize(("degrees", "rotate"), [(90, 0), (180, 0), (90, 180), (3, 0)])
def test_a_turned_scan_reads_the_same_with_boxes_on_the_ink_as_it_is_shown(degrees, rotate):
    text = "The gauge was read by hand in every week of the flood."
    data = askew(Pdf().title(TITLE).skip(30).paragraph(text).bytes(), degrees, rotate)
    paper = recognised(data)
    assert [passage.text for passage in paper.passages] == [TITLE, text]

    shown = pypdfium2.PdfDocument(data)[0].render(grayscale=True).to_pil()
    assert paper.pages == [shown.size]
    ink = np.argwhere(np.asarray(shown.convert("L")) < 160)[:, ::-1] / shown.size
    boxes = [np.reshape(passage.sentences[0].boxes[0][1:], (2, 2)) for passage in paper.passages]
    for start, end in boxes:
        near = ink[((ink > start - 0.015) & (ink < end + 0.015)).all(axis=1)]
        assert (near.min(axis=0) + near.max(axis=0)) / 2 == pytest.approx(
            (start + end) / 2, abs=0.005
        )


def test_raised_and_lowered_type_is_told_from_signs_that_stand_high():
    pdf = Pdf().title(TITLE)
    pdf.runs(
        "Gauges drift, as was shown before.", ("12", 6.5, 4), " Is a “good” one off by 5% at 20°?"
    )
    pdf.runs(
        "Others disagree,",
        ("3,7-9", 6.5, 4),
        " since they took 10",
        ("6", 6.5, 4),
        " readings of the CO",
        ("2", 6.5, -2),
        " in it.",
    )
    [_, passage] = recognised(scanned(pdf.bytes())).passages
    assert passage.text.replace("“", '"').replace("”", '"') == (
        'Gauges drift, as was shown before.¹² Is a "good" one off by 5% at 20°? '
        "Others disagree,^{3,7-9} since they took 10⁶ readings of the CO₂ in it."
    )
    assert passage.sentences[0].spoken == "Gauges drift, as was shown before."


def test_code_a_bold_heading_and_a_drop_capital_are_known_by_their_ink():
    opening = [
        "ater rises in the valley for days after each storm has passed over",
        "the hills, and the towns along the river have learned to watch it.",
    ]
    pdf = Pdf().title(TITLE)
    pdf.at(72, pdf.y + 12, "W", 28).column(100, 300, pdf.y).lines(*opening)
    pdf.column(72, 300, pdf.y).heading("Reading the gauges", 10, BOLD).paragraph(prose(1, 24))
    pdf.lines(
        "for (gauge in read_gauges(valley)) {", "  save(gauge, levels[hour]);", "}", font="Courier"
    )
    paper = recognised(scanned(pdf.skip().paragraph(prose(2, 24)).bytes()))
    narrated = [passage.text for passage in paper.passages if passage.narrated]
    assert narrated == [
        TITLE,
        f"W{' '.join(opening)}",
        "Reading the gauges",
        prose(1, 24),
        prose(2, 24),
    ]
    assert texts_of(paper, "heading") == ["Reading the gauges"]
    assert "read_gauges(valley)" in texts_of(paper, "code")[0]


def faded(pixels):
    return 205 + pixels // 6


def speckled(pixels):
    return np.where(np.random.default_rng(0).random(pixels.shape) < 0.008, 0, pixels)


@pytest.mark.parametrize("spoil", [faded, speckled])
def test_a_poor_copy_keeps_its_lines_and_its_words_whole(spoil):
    text = prose(1, 40)
    page = pypdfium2.PdfDocument(Pdf().title(TITLE).paragraph(text).bytes())[0]
    pixels = np.asarray(page.render(scale=3).to_pil().convert("L"))
    Image.fromarray(spoil(pixels)).save(file := io.BytesIO(), "PDF", resolution=216)
    assert [passage.text for passage in recognised(file.getvalue()).passages] == [TITLE, text]


def test_the_dark_edge_of_a_scan_is_no_figure():
    pdf = Pdf().title(TITLE)
    pdf.canvas.setLineWidth(20)
    pdf.canvas.rect(0, 0, 612, 792)
    scan = scan_page(scanned(pdf.bytes()), 1)
    assert ([run.text.strip() for run in scan.runs], scan.pictures) == ([TITLE], [])


def test_a_typewritten_paper_is_not_taken_for_code():
    pdf = Pdf().title(TITLE).paragraph(prose(1, 30), font="Courier")
    paper = recognised(scanned(pdf.paragraph(prose(2, 20), font="Courier").bytes()))
    assert texts_of(paper, "paragraph") == [prose(1, 30), prose(2, 20)]


@pytest.mark.parametrize("degrees", [0, 90])
def test_only_the_scanned_page_of_a_typeset_paper_needs_ocr(degrees):
    typeset = begun().page().paragraph(prose(1)).page()
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(with_picture(typeset, 72, 72, 468, 600).bytes()))
    writer.append(io.BytesIO(askew(Pdf().paragraph(prose(2)).bytes(), degrees)))
    writer.write(file := io.BytesIO())
    assert unscanned(file.getvalue()) == [4]


@pytest.mark.parametrize(("typeset", "settled"), [(2, 0), (3, 1), (4, 2), (5, 4)])
def test_pages_before_a_scanned_one_wait_until_their_running_heads_are_known(typeset, settled):
    pdf, texts = Pdf().title(TITLE), [prose(page) for page in range(typeset)]
    pdf.paragraph(texts[0])
    for page, text in enumerate(texts[1:]):
        head = ("Gauges of the upper valley", "The river survey group")[page % 2]
        pdf.page().at(72, 50, head).paragraph(text)
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf.bytes()))
    writer.append(io.BytesIO(askew(Pdf().paragraph(prose(9)).bytes(), 0)))
    writer.write(file := io.BytesIO())
    paper = read_file(file.getvalue(), "paper.pdf", 60_000, {}).paper
    assert [passage.text for passage in paper.passages[1:]] == texts[:settled]


def test_a_gibberish_text_layer_needs_ocr():
    shifted = "".join(chr(ord(c) + 3) if "a" <= c <= "w" else c for c in prose(1, 200))
    assert unscanned(Pdf().paragraph(shifted).bytes()) == [1]


def test_a_text_layer_of_dingbats_needs_ocr():
    pdf = Pdf()
    for row in range(12):
        pdf.at(72, 100 + 12 * row, "❖❝❞ ❜❡❢❣ ❉✉❧❛ " * 4, font="ZapfDingbats")
    assert unscanned(pdf.bytes()) == [1]


def test_a_plot_whose_points_are_dingbats_needs_no_ocr():
    pdf = Pdf().paragraph(prose(1)).page()
    for row in range(12):
        pdf.at(72, 100 + 12 * row, "● ▲ ●●■ " * 6, font="ZapfDingbats")
    assert unscanned(pdf.bytes()) == []


def test_a_scans_own_hidden_text_is_used():
    assert heard(read(with_hidden_text(prose(1)))) == [prose(1)]


@pytest.mark.parametrize(
    "misread",
    [
        "The ga~ge was re;id by hand in ev3ry week.",
        "Tlie rivcr rose, aud the sensors failed." + " The river and the sea." * 5,
        "This was shown before.12 Gauges drift,3,4 and some fail.5-7",
    ],
)
def test_hidden_text_with_misread_words_is_read_again(misread):
    assert unscanned(with_hidden_text(prose(1), misread).bytes()) == [1]


def test_misread_hidden_text_is_kept_where_ocr_finds_nothing():
    misread = "The ga~ge was re;id by hand in ev3ry week."
    data = with_hidden_text(prose(1), misread).bytes()
    paper = read_file(data, "paper.pdf", 60_000, {1: Scan()}).paper
    assert (texts_of(paper, "paragraph")[-2:], paper.notices) == ([prose(1), misread], [])


def test_hidden_text_that_has_lost_the_title_is_read_again():
    pdf = with_picture(Pdf(), 0, 0, 612, 792)
    pdf.canvas.addLiteral("3 Tr")
    assert unscanned(pdf.paragraph(prose(1)).paragraph(prose(2)).bytes()) == [1]


def test_a_page_that_cannot_be_read_is_named():
    data = with_picture(begun().page(), 0, 0, 612, 792).bytes()
    paper = read_file(data, "paper.pdf", 60_000, {2: Scan()}).paper
    assert paper.status == "ready"
    assert [notice.message for notice in paper.notices] == ["Page 2 could not be read."]
