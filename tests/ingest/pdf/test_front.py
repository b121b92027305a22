import pytest

from tests.support.pdfs import BOLD, ITALIC, ROMAN, Pdf, prose
from tests.support.scripts import ABSTRACT, OPENING, TITLE, begun, heard, read, texts_of


def test_the_title_is_not_the_masthead_the_banner_or_wrong_metadata():
    pdf = Pdf().at(72, 40, "Journal of Hydrology", 26).at(72, 70, "RESEARCH ARTICLE", 20)
    pdf.canvas.setTitle("Microsoft Word - final3.doc")
    paper = read(pdf.skip(10).title(TITLE).heading("Abstract").paragraph(ABSTRACT))
    assert paper.title == TITLE
    assert heard(paper) == []


def test_a_title_of_two_lines_loses_its_footnote_mark():
    pdf = Pdf().lines("Forecasting Floods from", "River Sensors*", size=18, font=BOLD)
    assert read(pdf.heading("Abstract").paragraph(ABSTRACT)).title == TITLE


def test_a_repositorys_cover_sheet_is_passed_over():
    pdf = Pdf().lines("Flood Forecasts: An Older Name", size=24).skip(30)
    pdf.lines("Downloaded from the university repository", "To cite this version, see below").page()
    paper = read(pdf.title(TITLE).heading("Abstract").paragraph(ABSTRACT))
    assert heard(paper) == []


def test_a_manuscripts_title_is_in_the_type_of_its_text():
    pdf = Pdf().skip(120).lines(TITLE).skip(30).lines("Ada Byron and Mary Somerville").page()
    assert heard(read(pdf.heading("Abstract").paragraph(ABSTRACT))) == []


def test_authors_are_listed_and_their_addresses_are_not_read():
    pdf = Pdf().title(TITLE)
    pdf.runs(
        ("Ada Byron", 12), ("1", 8, 4), (", Jan van Dijk", 12), ("2", 8, 4), (" and Li Wei", 12)
    )
    pdf.skip().lines("Department of Geography, University of Leeds", "ada@example.org", font=ITALIC)
    paper = read(pdf.heading("Abstract").paragraph(ABSTRACT))
    assert paper.authors == ["Ada Byron", "Jan van Dijk", "Li Wei"]
    assert texts_of(paper, "authors") == ["Ada Byron, Jan van Dijk, Li Wei"]
    assert heard(paper) == []


def test_with_no_abstract_reading_starts_at_the_first_prose():
    pdf = Pdf().title(TITLE).paragraph("Ada Byron", 12).paragraph("Received 3 May 2020", after=30)
    paper = read(pdf.paragraph(prose(1)))
    assert [p.text for p in paper.passages if p.narrated] == [TITLE, prose(1)]


@pytest.mark.parametrize("label", ["Abstract—", "Abstract. ", "ABSTRACT: "])
def test_a_run_in_abstract_label_becomes_a_heading(label):
    paper = read(Pdf().title(TITLE).paragraph(label + ABSTRACT))
    assert [p.text.capitalize() for p in paper.passages[1:]] == OPENING[1:]


def test_keywords_dates_and_licences_are_not_read():
    pdf = begun().paragraph("Keywords: floods, sensors, forecasting")
    pdf.paragraph("Received: 10 March 2021; accepted: 2 May 2021")
    pdf.paragraph("© 2021 The Authors. This is an open access article.").paragraph(prose(1))
    assert heard(read(pdf)) == [prose(1)]


def test_a_sidebar_is_not_read():
    pdf = Pdf().column(200, 360).title(TITLE).heading("Abstract").paragraph(ABSTRACT)
    pdf.paragraph(prose(1)).column(40, 130, 190).paragraph(prose(2, 30), size=8)
    paper = read(pdf)
    assert heard(paper) == [prose(1)]
    assert texts_of(paper, "footnote") == [prose(2, 30)]


def test_a_table_of_contents_is_not_read():
    pdf = begun().heading("Contents")
    for number, name in enumerate(["Introduction", "Methods", "Results"], 1):
        pdf.paragraph(f"{number} {name} {'. ' * 40}{number + 1}", font=BOLD)
    pdf.page().heading("1 Introduction").paragraph(prose(1))
    assert heard(read(pdf)) == ["1 Introduction", prose(1)]


def test_a_short_first_paragraph_is_read():
    first = "The river rose by two metres in one night."
    paper = read(Pdf().title(TITLE).paragraph(first).heading("Gauges").paragraph(prose(1)))
    assert [p.text for p in paper.passages if p.narrated] == [TITLE, first, "Gauges", prose(1)]


def test_a_paper_can_be_about_what_a_notice_would_name():
    text = f"Copyright law covers maps of floods. {prose(1)}"
    assert heard(read(begun().paragraph(text))) == [text]


def test_a_long_word_in_capitals_does_not_stall_the_search_for_names():
    pdf = Pdf().title(TITLE).paragraph("ADA " + "BYRON" * 12 + "!")
    assert read(pdf.heading("Abstract").paragraph(ABSTRACT)).authors == []


def test_a_heading_overleaf_is_not_taken_for_a_missing_title():
    paper = read(
        Pdf().paragraph(prose(1, 240)).page().title("Gauges on the River").paragraph(prose(2))
    )
    assert paper.title == "paper"
    assert all(passage.narrated for passage in paper.passages)


def test_contents_with_no_page_numbers_are_not_read():
    names = ["1 Introduction", "2 Gauges on the river", "2.1 Where they stand", "3 Forecasts"]
    pdf = begun().heading("Contents")
    for name in names:
        pdf.paragraph(name, font=ROMAN if "." in name else BOLD)
    for name in names:
        pdf.heading(name).paragraph(prose(name))
    assert heard(read(pdf)) == [text for name in names for text in (name, prose(name))]


@pytest.mark.parametrize(("size", "font"), [(9, ROMAN), (10, ITALIC), (10, BOLD)])
def test_a_one_sentence_abstract_needs_no_heading(size, font):
    abstract = "We show that three gauges are enough to forecast a flood."
    pdf = Pdf().title(TITLE).paragraph("First Author and Second Author", 11)
    pdf.paragraph("Department of Rivers, Valley University", 9, ITALIC).skip()
    pdf.column(110, 400, pdf.y).paragraph(abstract, size, font).column(72, 468, pdf.y)
    paper = read(pdf.heading("1 Introduction").paragraph(prose(1, 200)))
    narrated = [passage.text for passage in paper.passages if passage.narrated]
    assert narrated == [TITLE, abstract, "1 Introduction", prose(1, 200)]


def test_icons_in_a_byline_cost_no_names():
    pdf = Pdf().title(TITLE)
    pdf.at(72, pdf.y, "First Author,", 11).at(150, pdf.y, "Second Author, and Third", 11)
    pdf.skip(20).lines("B. Author", size=11).skip().heading("Abstract").paragraph(prose(1))
    assert read(pdf).authors == ["First Author", "Second Author", "Third B. Author"]


def test_the_abstract_is_not_read_again_in_another_language():
    pdf = Pdf().title(TITLE).heading("Abstract").paragraph(ABSTRACT)
    pdf.heading("Previsión de crecidas con sensores").paragraph(
        "Los sensores del río miden el nivel del agua, y los modelos aprenden de las crecidas "
        "para predecir la altura de la ola antes de que llegue a los pueblos del valle."
    )
    pdf.heading("Introduction").paragraph(prose(1)).paragraph(prose(2))
    assert heard(read(pdf)) == ["Introduction", prose(1), prose(2)]


def test_a_bold_heading_with_a_wide_space_after_it_is_parted_from_its_text():
    pdf = begun().at(72, 220, "Gauge ID", font=BOLD).at(125, 220, f"GPS {prose(1, 14)[:-1]}")
    pdf.column(72, 468, 232).paragraph(prose(2).lower())
    assert texts_of(read(pdf), "heading") == ["Abstract", "Gauge ID"]


def test_names_that_share_their_lines_with_addresses_are_all_found():
    pdf = Pdf().title(TITLE).lines("FIRST AUTHOR and SECOND AUTHOR, Valley University, Chad")
    pdf.lines("THIRD AUTHOR, River Institute, New Zealand").heading("Abstract").paragraph(prose(1))
    assert read(pdf).authors == ["First Author", "Second Author", "Third Author"]


def test_an_abstract_can_start_with_a_short_paragraph():
    first = "We show that three gauges on one river are enough to forecast the height of a flood."
    pdf = Pdf().title(TITLE).paragraph("First Author and Second Author", 11).paragraph(first, 9)
    pdf.paragraph("PACS numbers: 92.40", 9).paragraph(ABSTRACT, 9)
    paper = read(pdf.heading("1 Introduction").paragraph(prose(1, 200)))
    assert [p.text for p in paper.passages if p.narrated][:3] == [TITLE, first, ABSTRACT]


def test_a_heading_that_is_run_in_with_only_its_capitals_to_mark_it_is_split_off():
    paper = read(Pdf().title(TITLE).paragraph(f"ABSTRACT {ABSTRACT}"))
    assert [passage.text for passage in paper.passages] == [TITLE, "ABSTRACT", ABSTRACT]


def test_a_manuscripts_labels_and_word_counts_are_not_said():
    pdf = Pdf().title(f"TITLE: {TITLE}").heading("Abstract (250)").paragraph(ABSTRACT)
    pdf.heading("KEYWORDS (3)").paragraph("Floods, River sensors, Forecasts")
    paper = read(pdf.heading("Introduction").paragraph(prose(1)))
    said = [s.spoken for passage in paper.passages if passage.narrated for s in passage.sentences]
    assert paper.title == TITLE
    assert said == [f"{TITLE}.", "Abstract.", ABSTRACT, "Introduction.", prose(1)]


def test_the_words_that_lead_into_a_list_are_no_heading():
    pdf = begun().paragraph("At each of the gauges, we").paragraph(f"• {prose(1).lower()}")
    assert texts_of(read(pdf), "heading") == ["Abstract"]


def test_a_small_run_in_heading_does_not_take_its_line_out_of_the_text():
    lead = ("2.1. The gauges that stand along the upper river. ", 8.5, 0, BOLD)
    pdf = begun().paragraph(prose(1)).runs(lead, "The readings of")
    pdf.runs(("Rivulet", 10, 0, ITALIC), f" {prose(2, 16).lower()}").skip().paragraph(prose(3))
    assert "The readings of" in " ".join(heard(read(pdf)))


@pytest.mark.parametrize(
    "title",
    [
        "Supplementary Material for Forecasting River Floods",
        "Conflicts of Interest in Dams and Weirs",
    ],
)
def test_a_title_can_start_as_a_heading_does(title):
    paper = read(Pdf().title(title).heading("Abstract").paragraph(ABSTRACT))
    assert [p.text for p in paper.passages if p.narrated] == [title, "Abstract", ABSTRACT]


def test_a_numbered_run_in_heading_opens_a_section_and_its_line_is_kept():
    lead = ("1.10. The gauges that stand along the upper river.", 8.5, 0, BOLD)
    rest = prose(2, 8).lower()
    pdf = begun().paragraph(prose(1)).runs(lead, " The readings of")
    paper = read(pdf.runs(("GPS", 9, 0, "Helvetica"), f" {rest}").skip().paragraph(prose(3)))
    assert heard(paper) == [prose(1), lead[0][:-1], f"The readings of GPS {rest}", prose(3)]


def test_the_short_items_of_a_numbered_list_are_no_headings():
    items = ["1. Read the gauge", "2. Write down the level", "3. Warn the town"]
    pdf = begun().paragraph(f"{prose(1)} The steps are:").lines(*items).skip()
    paper = read(pdf.paragraph(prose(2), indent=15))
    assert texts_of(paper, "heading") == ["Abstract"]
    assert heard(paper)[1:] == [*items, prose(2)]


def test_a_long_printout_in_small_type_is_not_taken_for_the_text():
    pdf = begun().paragraph(prose(1)).page()
    rows = [f"level({n}) = rain({n}) + melt({n}) - loss({n}) for the gauge" for n in range(70)]
    assert heard(read(pdf.lines(*rows, size=6, font="Courier"))) == [prose(1)]


def test_a_numbered_heading_over_a_few_words_is_kept():
    pdf = begun().paragraph(prose(1)).heading("4.2. Gauges in winter").paragraph("For ice,")
    pdf.lines("level(gauge,", "  frozen = TRUE)", font="Courier").skip().paragraph(prose(2))
    assert texts_of(read(pdf), "heading") == ["Abstract", "4.2. Gauges in winter"]


def test_a_heading_at_the_foot_of_a_page_is_kept_though_a_figures_labels_come_next():
    pdf = begun().paragraph(prose(1)).heading("Second trial", font=ITALIC)
    pdf.page().at(260, 100, "rain", 6).skip(200).paragraph(prose(2))
    assert texts_of(read(pdf), "heading") == ["Abstract", "Second trial"]


def test_a_paper_in_another_language_is_read_after_its_english_abstract():
    spanish = [
        f"Los sensores del río miden el nivel del agua en {town}, y los modelos aprenden de las "
        "crecidas para predecir la altura de la ola antes de que llegue a los pueblos del valle."
        for town in ("Soria", "Lugo", "Jaén")
    ]
    pdf = begun().heading("Introducción")
    for text in spanish:
        pdf.paragraph(text)
    assert heard(read(pdf)) == ["Introducción", *spanish]
