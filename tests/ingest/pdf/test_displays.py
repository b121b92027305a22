import pytest

from earmark_ingest.pdf.reader import read_pdf
from tests.support.pdfs import BOLD, HEIGHT, prose
from tests.support.scripts import begun, heard, read, texts_of

TABLE = ("Model", "Error", "Hours"), ("Baseline", "4.2", "12"), ("Ours", "3.1", "")
ROWS = "Model: Baseline; Error: 4.2; Hours: 12\nModel: Ours; Error: 3.1"
CAPTION = "Table 1: Errors of the forecasts."


@pytest.mark.parametrize("caption_first", [True, False])
def test_a_table_is_kept_row_by_row_under_its_heads(caption_first):
    pdf = begun().paragraph(prose(1), after=16)
    if caption_first:
        pdf.paragraph(CAPTION).table(*TABLE)
    else:
        pdf.table(*TABLE).skip(-10).paragraph(CAPTION, after=16)
    paper = read(pdf.paragraph(prose(2)))
    assert heard(paper) == [prose(1), prose(2)]
    assert (texts_of(paper, "caption"), texts_of(paper, "table")) == ([CAPTION], [ROWS])


def test_a_table_with_no_caption_is_not_read():
    paper = read(begun().skip().table(*TABLE[:2], ("Ours", "3.1", "9")).paragraph(prose(1)))
    assert heard(paper) == [prose(1)]
    assert texts_of(paper, "table") == [f"{ROWS}; Hours: 9"]


def test_a_head_over_two_columns_goes_to_both():
    pdf = begun().skip().paragraph(CAPTION).rule().at(300, 250, "").skip(2)
    pdf.at(295, pdf.y, "Error", 9).canvas.line(220, HEIGHT - pdf.y - 4, 420, HEIGHT - pdf.y - 4)
    pdf.skip(14)
    for row in ("Model", "Day", "Night"), ("Baseline", "4.2", "5.0"), ("Ours", "3.1", "3.3"):
        for x, cell in zip((72, 230, 380), row, strict=True):
            pdf.at(x, pdf.y, cell, 9)
        pdf.skip(13)
    (table,) = texts_of(read(pdf.rule()), "table")
    assert table.splitlines()[1] == "Model: Ours; Error Day: 3.1; Error Night: 3.3"


def test_a_sentence_that_starts_with_a_figures_name_is_no_caption():
    text = f"Figure 2 (left) shows how. {prose(1)}"
    assert heard(read(begun().paragraph(text))) == [text]


def test_equations_keep_their_numbers_and_say_whether_they_are_flat():
    pdf = begun().paragraph(prose(1))
    pdf.at(270, pdf.y, "y = ax + b").at(525, pdf.y, "(1)").skip(22).paragraph(prose(2), after=16)
    y = pdf.y
    pdf.at(270, y, "y =").at(292, y - 7, "a + b").at(300, y + 7, "2").at(525, y, "(2)")
    pdf.canvas.line(290, HEIGHT - y + 3, 315, HEIGHT - y + 3)
    document, _ = read_pdf(pdf.skip(30).paragraph(prose(3)).bytes(), {})
    first, second = (block for block in document.blocks if block.kind == "equation")
    assert (first.text, first.label, first.flat) == ("y = ax + b", "1", True)
    assert (second.label, second.flat) == ("2", False)


def test_code_is_kept_but_not_read():
    pdf = begun().lines("for gauge in river:", "print(gauge.level)", font="Courier").skip()
    paper = read(pdf.paragraph(prose(1)))
    assert heard(paper) == [prose(1)]
    assert texts_of(paper, "code") == ["for gauge in river:\nprint(gauge.level)"]


def test_references_with_hanging_indents_are_one_passage_each():
    pdf = begun().heading("References")
    entries = [(f"{name}, A. (2019). {prose(name, 12)}", "Nature, 12, 34-56.") for name in "XYZ"]
    for first, second in entries:
        pdf.lines(first, size=9).lines(second, size=9, indent=15)
    paper = read(pdf)
    assert texts_of(paper, "reference") == [" ".join(entry) for entry in entries]
    assert heard(paper) == []


def test_references_with_no_heading_are_found():
    entries = [f"[{n}] A. Byron and M. Faraday, Phys. Rev. {n}2, 345 (1999)." for n in (1, 2, 3)]
    paper = read(begun().paragraph(prose(1), after=30).lines(*entries, size=9))
    assert texts_of(paper, "reference") == entries
    assert heard(paper) == [prose(1)]


def test_a_table_continued_on_another_page_is_not_read():
    pdf = begun().page().lines("Gauges on the upper river", font=BOLD).rule()
    for name in ("North Bridge", "South Bridge", "Old Mill"):
        pdf.at(72, pdf.y, name, font=BOLD).at(200, pdf.y, "Working").at(330, pdf.y, "Read daily")
        pdf.skip(20)
    paper = read(pdf.skip(30).paragraph(prose(1)))
    assert "Bridge" not in " ".join(heard(paper))
    assert "Old Mill" in texts_of(paper, "table")[0]


def test_methods_in_small_type_go_on_past_a_table():
    pdf = begun().paragraph(prose(0, 300)).page().heading("Methods").paragraph(prose(1, 160), 8.5)
    pdf.skip().paragraph(CAPTION).table(*TABLE).skip(10).paragraph(prose(2, 160), 8.5)
    assert heard(read(pdf))[-2:] == [prose(1, 160), prose(2, 160)]


def test_a_sentence_that_is_mostly_figures_is_read():
    text = "BLEU: 28.4 on WMT 2014 EN-DE, 41.8 on EN-FR."
    assert heard(read(begun().paragraph(text).paragraph(prose(1)))) == [text, prose(1)]


def test_a_listing_in_the_middle_of_a_sentence_is_one_passage_and_is_not_read():
    start, end = f"{prose(1)} The test is run with", f"which shows it. {prose(2)}"
    pdf = begun().paragraph(start).lines("> test(level, data = river)", font="Courier-Oblique")
    pdf.skip().lines("Rising water test", font="Courier", indent=60).skip()
    pdf.lines("the alternative is that levels rise", font="Courier").skip()
    paper = read(pdf.paragraph(end))
    assert heard(paper) == [start, end]
    assert [len(text.splitlines()) for text in texts_of(paper, "code")] == [3]


def test_a_list_of_amounts_has_no_heads():
    pdf = begun().skip().paragraph(CAPTION).rule()
    for group in (("Gauges", "12"), ("Days", "365")), (("Floods", "4"), ("Depth", "2.5 m")):
        for name, amount in group:
            pdf.at(72, pdf.y, name, 9).at(300, pdf.y, amount, 9).skip(13)
        pdf.rule()
    assert texts_of(read(pdf), "table") == ["Gauges; 12\nDays; 365\nFloods; 4\nDepth; 2.5 m"]


def test_tables_of_phrases_each_go_to_the_caption_under_them():
    pdf = begun().skip()
    for number, symbol in (1, "n"), (2, "m"):
        rows = [(f"{symbol}{row}", prose(f"{number}{row}", 9)[:-1]) for row in range(3)]
        pdf.table(("Symbol", "Meaning"), *rows, size=10).skip(-10)
        pdf.paragraph(f"Table {number}: Symbols.", after=12)
    paper = read(pdf.skip().paragraph(prose(1)))
    assert heard(paper) == [prose(1)]
    assert [text[:10] for text in texts_of(paper, "table")] == ["Symbol: n0", "Symbol: m0"]


def test_a_line_of_code_that_is_the_subject_of_a_sentence_is_read():
    start, end = f"{prose(1)} In particular,", f"gives {prose(2).lower()}"
    pdf = begun().paragraph(start).paragraph("level(gauge, day)", font="Courier").paragraph(end)
    assert heard(read(pdf)) == [f"{start} level(gauge, day) {end}"]
