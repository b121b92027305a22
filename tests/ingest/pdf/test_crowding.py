"""Text that is set close to something else, or like it."""

import pytest

from tests.support.pdfs import BOLD, HEIGHT, ITALIC, ROMAN, Pdf, prose
from tests.support.scripts import ABSTRACT, TITLE, begun, heard, read, texts_of

ROWS = [
    ("Upland", "Gauges there are read by hand once in every week."),
    ("Valley", "Most of the sensors were lost in the winter floods."),
]


def justified(pdf, *lines):
    for line in lines:
        words = line.split()
        widths = [pdf.canvas.stringWidth(word, ROMAN, 10) for word in words]
        x, gap = pdf.x, (pdf.width - sum(widths)) / (len(words) - 1)
        for word, width in zip(words, widths, strict=True):
            pdf.at(x, pdf.y, word)
            x += width + gap
        pdf.skip(12)
    return pdf


def test_loose_lines_in_a_narrow_column_keep_their_words():
    lines = [
        "Each of the gauges was read by hand, and",
        "neither payment nor",
        "neither pension nor",
        "neither present nor",
        "was given to those who took the readings",
    ]
    pdf = justified(begun().page().column(72, 172), *lines).lines("during the floods.")
    assert heard(read(pdf)) == [" ".join(lines) + " during the floods."]


def test_a_tables_last_cell_is_no_label_for_the_next_column():
    pdf = begun().page().column(72, 225).lines("Table 1: Gauges.").rule()
    for site, count in (("Site", "n"), ("Upland", "31"), ("Valley", "76")):
        pdf.at(72, pdf.y, site).at(285, pdf.y, count).skip(12)
    pdf.rule()
    pdf.column(315, 225, 129).paragraph(prose(1))
    assert heard(read(pdf)) == [prose(1)]


def test_a_ruled_table_of_sentences_needs_no_caption():
    pdf = begun().page().paragraph(prose(1)).skip()
    for name, remark in ROWS:
        pdf.rule().at(76, pdf.y, name).at(200, pdf.y, remark).skip(13)
    paper = read(pdf.rule().skip(14).paragraph(prose(2)))
    assert heard(paper) == [prose(1), prose(2)]
    assert ROWS[1][1] in texts_of(paper, "table")[0]


def test_a_labelled_note_does_not_silence_the_text_after_it():
    pdf = begun().page().paragraph(prose(1, 300))
    pdf.paragraph("Abbreviations: CI, confidence interval; SD, standard deviation.", 8)
    assert heard(read(pdf.paragraph(prose(2)))) == [prose(1, 300), prose(2)]


def test_codes_that_trail_an_abstract_are_not_read():
    line = "We forecast floods from the sensors along the river."
    pdf = Pdf().title(TITLE).heading("Abstract").lines(line, line, "JEL: D44, D21")
    paper = read(pdf.heading("Results").paragraph(prose(1)))
    narrated = [passage.text for passage in paper.passages if passage.narrated]
    assert narrated[2:] == [f"{line} {line}", "Results", prose(1)]


def test_a_copyright_on_the_abstracts_last_line_is_not_read():
    pdf = Pdf().title(TITLE).heading("Abstract").paragraph(f"{ABSTRACT} © 2011 River Press.")
    paper = read(pdf)
    assert heard(paper) == []
    assert texts_of(paper, "footnote") == ["© 2011 River Press."]


def test_statistics_on_the_first_page_are_no_address():
    tests = "F(6, 320) = 196.33, p < .001, " * 6
    text = f"The effects of the season and of the group were large, {tests}as were the others."
    assert heard(read(begun().paragraph(text))) == [text]


def test_a_citation_cut_by_the_page_is_rejoined():
    first = ["Gauges were read by hand along the valley, " * 2 + "as they were in (Ito et al."]
    rest = "2004), and the readings agree with those of the sensors in every year."
    pdf = begun().paragraph(prose(1), after=0).lines(*first).page().paragraph(rest)
    assert heard(read(pdf))[-1].endswith(f"(Ito et al. {rest}")


def test_a_heading_can_give_the_size_of_a_group():
    paper = read(begun().heading("Towns with no gauge (n = 37)").paragraph(prose(1)))
    assert texts_of(paper, "heading") == ["Abstract", "Towns with no gauge (n = 37)"]


@pytest.mark.parametrize("title", [TITLE, "Department of Defense spending and regional growth"])
def test_a_journals_name_is_not_the_title_however_large(title):
    pdf = Pdf().lines("Rivers and Society", size=22).lines(title, size=12, font=BOLD).skip()
    pdf.lines("Ada Okafor, Jon Lindqvist and Mei Tan").heading("Abstract").paragraph(ABSTRACT)
    for seed in (1, 2):
        pdf.page().at(72, HEIGHT - 30, "Okafor et al. Rivers and Society 14:77", 8)
        pdf.paragraph(prose(seed))
    assert read(pdf).title == title


def test_an_abstract_can_be_in_very_small_type():
    pdf = Pdf().title(TITLE).paragraph(prose(1, 90), 7.3).heading("Results")
    paper = read(pdf.paragraph(prose(2, 300)))
    assert [p.text for p in paper.passages if p.narrated][:2] == [TITLE, prose(1, 90)]


def test_a_pull_quote_is_no_heading():
    quote = "“Most of the sensors were lost within a year of the floods.”"
    pdf = begun().paragraph(prose(1)).paragraph(quote, 15, ITALIC).paragraph(prose(2))
    assert heard(read(pdf)) == [prose(1), prose(2)]


def test_a_quotation_at_the_head_of_a_page_is_read():
    pdf = begun().paragraph(prose(1, 200)).page().column(96, 420).paragraph(prose(2), 9)
    pdf.column(72, 468, pdf.y).paragraph(prose(3))
    assert heard(read(pdf)) == [prose(1, 200), prose(2), prose(3)]


def test_the_note_under_a_table_with_no_caption_is_not_read():
    pdf = begun().page().table(("Site", "Years", "n"), ("Upland", "12", "31"), ("Sea", "1", "7"))
    pdf.skip(-8).paragraph("Note: values are means for each of the sites.").paragraph(prose(1))
    assert heard(read(pdf)) == [prose(1)]


def test_an_abstract_full_of_figures_needs_no_heading():
    text = "Floods fell in the towns with gauges (OR 0.61, 95% CI 0.4 to 0.9). " * 4
    pdf = Pdf().title(TITLE).paragraph(text, 9).heading("Results").paragraph(prose(1, 300))
    assert [p.text for p in read(pdf).passages if p.narrated][:2] == [TITLE, text.strip()]
