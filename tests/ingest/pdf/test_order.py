import pytest
from reportlab.lib.utils import simpleSplit

from tests.support.pdfs import BOLD, HEIGHT, ITALIC, ROMAN, Pdf, prose
from tests.support.scripts import ABSTRACT, TITLE, begun, heard, read, texts_of

LEFT, RIGHT, WIDTH = 72, 316, 224
LONG = prose("long", 130)
LINES = simpleSplit(LONG, ROMAN, 10, WIDTH)


def test_columns_are_read_in_order_whatever_order_they_are_drawn_in():
    pdf = begun().column(RIGHT, WIDTH, 260).paragraph(prose(3)).paragraph(prose(4))
    pdf.column(LEFT, WIDTH, 260).paragraph(prose(1)).paragraph(prose(2))
    assert heard(read(pdf)) == [prose(n) for n in (1, 2, 3, 4)]


def test_columns_drawn_a_row_at_a_time_are_kept_apart():
    pdf = begun()
    for row, pair in enumerate(zip(LINES[:7], LINES[7:], strict=True)):
        pdf.at(LEFT, 260 + 12 * row, pair[0]).at(RIGHT, 260 + 12 * row, pair[1])
    assert heard(read(pdf)) == [LONG]


def test_a_sentence_is_rejoined_past_a_footnote_and_a_figure_and_keeps_its_boxes():
    pdf = begun().column(LEFT, WIDTH, 600).lines(*LINES[:4]).skip(20)
    pdf.runs(("1", 6, 3), ("A note on the gauges that we used.", 8))
    pdf.page().column(LEFT, WIDTH).canvas.rect(LEFT, HEIGHT - 200, WIDTH, 110)
    pdf.at(100, 120, "Water level rises quickly after the rain.", 9, "Helvetica").skip(120)
    pdf.paragraph("Figure 1: A flood wave.", 9, after=14).lines(*LINES[4:])
    paper = read(pdf)
    assert heard(paper) == [LONG]
    assert texts_of(paper, "caption") == ["Figure 1: A flood wave."]
    assert texts_of(paper, "footnote") == ["¹A note on the gauges that we used."]
    assert "rises quickly" not in paper.model_dump_json()
    boxes = [box for p in paper.passages[3:] if p.narrated for s in p.sentences for box in s.boxes]
    assert {box.page for box in boxes} == {1, 2}
    assert (round(boxes[0].left * 612), round(boxes[0].bottom * 792)) == (LEFT, 602)


def test_a_box_in_the_middle_of_a_sentence_is_read_after_it():
    pdf = begun().column(LEFT, WIDTH, 260).lines(*LINES[:6])
    pdf.column(RIGHT, WIDTH, 252).heading("Key Points").paragraph(prose(1, 30), 8, after=20)
    assert heard(read(pdf.lines(*LINES[6:]))) == [LONG, "Key Points", prose(1, 30)]


def test_columns_end_together_above_the_references():
    pdf = begun().column(LEFT, WIDTH, 260).lines(*LINES[:7]).column(RIGHT, WIDTH, 260)
    pdf.lines(*LINES[7:]).column(LEFT, WIDTH, 440).heading("References")
    entries = [f"[{n}] A. Byron. {prose(n, 12)} Nature, 2020." for n in (1, 2)]
    pdf.paragraph(entries[0], 8).column(RIGHT, WIDTH, 450).paragraph(entries[1], 8)
    paper = read(pdf)
    assert heard(paper) == [LONG]
    assert texts_of(paper, "reference") == entries


def test_running_heads_page_numbers_and_stamps_are_not_read():
    pdf = begun()
    for number in range(1, 5):
        pdf.at(72, 40, f"J. Floods 12 (2021) {100 + number}").at(300, 760, str(number))
        pdf.at(72, 780, "Downloaded from example.org on 3 May 2021", 7)
        pdf.canvas.saveState()
        pdf.canvas.rotate(90)
        pdf.canvas.drawString(300, -30, "arXiv:2101.00001v1 [cs.LG] 1 Jan 2021")
        pdf.canvas.rotate(-45)
        pdf.canvas.drawString(400, 0, "Draft, not for circulation")
        pdf.canvas.restoreState()
        pdf.paragraph(prose(number)).page()
    assert heard(read(pdf)) == [prose(number) for number in range(1, 5)]


def test_line_numbers_of_a_double_spaced_manuscript_are_not_read():
    pdf = Pdf().title(TITLE).heading("Abstract").paragraph(ABSTRACT, pitch=2.4).page()
    pdf.paragraph(prose(1), pitch=2.4, indent=30, after=0).paragraph(prose(2), pitch=2.4, indent=30)
    for row, y in enumerate(range(100, int(pdf.y) - 10, 24)):
        pdf.at(55, y, str(20 + row))
    assert heard(read(pdf)) == [prose(1), prose(2)]


def test_headings_have_levels_and_name_their_passages_section():
    pdf = begun().heading("1 Methods").paragraph(prose(1)).heading("1.1 Gauges", 10)
    pdf.paragraph(prose(2)).heading("Calibration of gauges", 10, ITALIC).paragraph(prose(3))
    passages = read(pdf).passages[3:]
    assert [(p.text, p.level) for p in passages[::2]] == [
        ("1 Methods", 1),
        ("1.1 Gauges", 2),
        ("Calibration of gauges", 3),
    ]
    assert [p.section for p in passages[1::2]] == [p.text for p in passages[::2]]


def test_a_run_in_heading_with_no_stop_is_parted_from_its_text():
    pdf = begun().runs(
        ("Dropout", 10, 0, BOLD), " We drop a tenth of the readings at random to train."
    )
    assert heard(read(pdf)) == ["Dropout", "We drop a tenth of the readings at random to train."]


def test_a_page_stored_sideways_has_its_boxes_where_it_is_shown():
    pdf = begun().page()
    pdf.canvas.transform(0, 1, -1, 0, 792, 0)
    paper = read(pdf.paragraph(prose(1)))
    assert heard(paper) == [prose(1)]
    box = paper.passages[-1].sentences[0].boxes[0]
    assert (round(box.left * 612), round(box.bottom * 792)) == (92, 720)
    assert paper.pages[1] == (612, 792)


def test_a_long_run_in_heading_of_another_size_keeps_its_line():
    lead = "Calibration of the Gauges Along the Upper Reaches of the River in Spring."
    pdf = begun().runs((lead, 9, 0, BOLD), " We set each")
    assert heard(read(pdf.paragraph(prose(1).lower()))) == [
        f"{lead} We set each {prose(1).lower()}"
    ]


def test_a_line_that_speaks_of_an_appendix_does_not_end_the_paper():
    pdf = begun().paragraph(prose(1)).paragraph("Appendix A lists the gauges:").paragraph(prose(2))
    assert heard(read(pdf)) == [prose(1), "Appendix A lists the gauges:", prose(2)]


def test_pages_that_start_alike_keep_their_text():
    pdf = begun()
    for number in range(1, 5):
        pdf.page().skip(-25).heading(f"Study {number}").paragraph(prose(0, 50))
    assert heard(read(pdf)) == [text for n in range(1, 5) for text in (f"Study {n}", prose(0, 50))]


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("above", [0, 2])
def test_text_that_wraps_round_a_figure_is_whole(side, above):
    text = prose(1, 260)
    pdf = begun().paragraph(prose(2))
    narrow, figure = (252, 72) if side == "left" else (72, 372)
    top, words = pdf.y + 12 * above, text.split()
    while words:
        x, width = (narrow, 288) if top <= pdf.y < top + 150 else (72, 468)
        line = simpleSplit(" ".join(words), ROMAN, 10, width)[0]
        pdf.at(x, pdf.y, line).skip(12)
        del words[: len(line.split())]
    pdf.canvas.rect(figure + 15, HEIGHT - top - 85, 150, 90)
    pdf.at(figure, top + 40, "10", 7).at(figure + 60, top + 96, "hours of rain", 7)
    caption = ["Figure 1: The level of the river at each", "gauge, through the spring."]
    paper = read(pdf.column(figure, 168, top + 116).lines(*caption))
    assert heard(paper) == [prose(2), text]
    assert texts_of(paper, "caption") == [" ".join(caption)]


def test_a_sentence_is_not_carried_past_its_end_to_a_section_that_opens_in_lower_case():
    start, end = prose(1, 19)[:-1], f"(RS) {prose(2).lower()}"
    section = f"floodcast {prose(3).lower()}"
    pdf = begun().lines(start).page().paragraph(end)
    paper = read(pdf.heading("2 The Package").paragraph(section))
    assert heard(paper) == [f"{start} {end}", "2 The Package", section]


def test_a_caption_does_not_take_the_sentence_that_goes_on_under_it():
    start, end = prose(1)[:-1], prose(2).lower()
    pdf = begun().paragraph(start).page().skip(100)
    paper = read(pdf.paragraph("Figure 1: The gauges.", after=0).paragraph(end))
    assert heard(paper) == [f"{start} {end}"]


def test_a_figure_that_is_a_box_of_text_is_kept_but_not_read():
    pdf = begun().paragraph(prose(1))
    pdf.canvas.rect(72, HEIGHT - pdf.y - 58, 468, 62)
    pdf.column(80, 450, pdf.y + 10).paragraph(prose(2)).column(72, 468, pdf.y + 12)
    paper = read(pdf.paragraph("Figure 1: The prompt.").paragraph(prose(3)))
    assert heard(paper) == [prose(1), prose(3)]
    assert texts_of(paper, "footnote") == [prose(2)]


def test_a_caption_right_under_an_axis_is_not_read_with_it():
    pdf = (
        begun()
        .paragraph(prose(1))
        .skip(80)
        .lines("0.0 0.2 0.4 0.6 0.8 1.0 1.2", "Figure 1: The gauges.")
    )
    paper = read(pdf.skip(20).paragraph(prose(2)))
    assert texts_of(paper, "caption") == ["Figure 1: The gauges."]


def test_text_that_wraps_round_a_figure_is_not_taken_into_its_caption():
    start, end = prose(1, 30)[:-1], prose(2).lower()
    pdf = begun().page().column(72, 250).paragraph(start, after=0)
    below = pdf.y
    pdf.column(360, 150, below - 24).lines("Figure 1: The gauges of the", "valley, from above.")
    assert heard(read(pdf.column(72, 468, below).paragraph(end))) == [f"{start} {end}"]


def test_a_box_that_the_text_wraps_round_is_kept_but_not_read():
    start, end = prose(1)[:-1], f"NASA {prose(2).lower()}"
    pdf = begun().page().column(72, 250).paragraph(start, after=0)
    below = pdf.y
    pdf.canvas.rect(354, HEIGHT - 150, 186, 62)
    pdf.column(360, 170).paragraph(prose(3, 24))
    paper = read(pdf.column(72, 468, below).paragraph(end))
    assert " ".join(heard(paper)) == f"{start} {end}"
    assert texts_of(paper, "footnote") == [prose(3, 24)]


def test_line_numbers_in_the_gutter_go_though_wide_text_crosses_it_elsewhere():
    pdf = begun().paragraph(prose("wide", 200))
    top, left, right = pdf.y + 20, prose(1, 270), prose(2, 270)
    pdf.column(LEFT, WIDTH - 10, top).paragraph(left).column(RIGHT, WIDTH, top).paragraph(right)
    for row in range(0, 30, 5):
        pdf.at(RIGHT - 16, top + 12 * row, str(50 + row))
    assert " ".join(heard(read(pdf))[1:]) == f"{left} {right}"


def test_a_caption_that_is_set_like_a_paragraph_is_known_after_a_full_stop():
    pdf = begun().paragraph(prose(1, 60), after=0).lines("Table 1. Levels at each gauge")
    paper = read(pdf.table(("Gauge", "Level"), ("North", "1.5"), ("South", "2.5")))
    assert heard(paper) == [prose(1, 60)]


def test_a_pull_quote_with_no_full_stop_is_no_heading():
    quote = "“The higher the wave, the sooner the town must know”"
    paper = read(begun().paragraph(prose(1)).paragraph(quote, 15, ITALIC).paragraph(prose(2)))
    assert heard(paper) == [prose(1), prose(2)]


def test_the_short_end_of_a_paragraph_is_not_taken_for_the_figure_under_it():
    start = prose(1, 19)[:-1]
    pdf = begun().lines(start).page().lines("within eight minutes.")
    pdf.canvas.rect(72, HEIGHT - 206, 300, 100)
    paper = read(pdf.skip(112).paragraph("Figure 1: The gauges.").paragraph(prose(2)))
    assert heard(paper) == [f"{start} within eight minutes.", prose(2)]


def test_a_sentence_goes_on_overleaf_though_its_font_changes():
    pdf = begun().column(LEFT, WIDTH, 600).lines(*LINES[:4]).page().column(LEFT, WIDTH)
    pdf.lines(*LINES[4:], font=ITALIC).skip().lines(*simpleSplit(prose(1), ROMAN, 10, WIDTH)[:3])
    rest = prose(2).lower()
    paper = read(pdf.page().column(LEFT, WIDTH).paragraph(rest))
    assert heard(paper)[0] == LONG


def test_what_follows_an_equation_overleaf_stays_with_that_equation():
    item, lead = f"1. {prose(1, 19)[:-1]};", f"{prose(2, 30)} The level is"
    rest = f"where {prose(3).lower()}"
    pdf = begun().lines(item).heading("Methods").paragraph(lead)
    pdf.at(260, pdf.y + 6, "h = a + 2b").at(525, pdf.y + 6, "(1)")
    paper = read(pdf.page().paragraph(rest))
    assert heard(paper) == [item, "Methods", lead, "h = a + 2b", rest]


def test_a_footnote_does_not_part_an_equation_from_its_number():
    pdf = begun().column(LEFT, 468, 600).paragraph(prose(1))
    pdf.at(230, 680, "h = a + 2b + 3c").at(525, 680, "(1)").skip(60)
    pdf.runs(("1", 5, 3), ("The gauges were read by the keepers of the locks.", 8))
    (equation,) = [passage for passage in read(pdf).passages if passage.kind == "equation"]
    assert equation.sentences[0].boxes[0].right > 0.85


def test_a_sentence_that_ends_in_a_listing_does_not_run_into_the_next_paragraph():
    lead = f"{prose(1, 18)[:-1]} is"
    pdf = begun().lines(lead).skip().lines("> level(gauge)", "[1] 2.5", font="Courier")
    assert heard(read(pdf.page().paragraph(prose(2), indent=15))) == [lead, prose(2)]


def test_a_paragraph_can_end_with_a_line_that_is_one_name_in_smaller_type():
    start = f"{prose(1, 18)[:-1]} with"
    pdf = begun().lines(start).lines("forecast.", size=9, font="Courier").skip(20)
    assert heard(read(pdf.paragraph(prose(2)))) == [f"{start} forecast.", prose(2)]


def test_a_small_table_with_one_rule_and_no_caption_is_not_read():
    rows = [("Field", "Holds"), ("Level", "Metres"), ("Place", "Words"), ("Taken", "Hours")]
    pdf = begun().page().paragraph(prose(1))
    for row, cells in enumerate(rows):
        pdf.at(236, 170 + 13 * row, cells[0]).at(290, 170 + 13 * row, cells[1])
    pdf.canvas.line(230, HEIGHT - 174, 360, HEIGHT - 174)
    paper = read(pdf.column(LEFT, 468, 235).paragraph(prose(2)))
    assert heard(paper) == [prose(1), prose(2)]
    assert texts_of(paper, "table")[0].startswith("Field: Level; Holds: Metres")


def test_a_listing_in_the_middle_of_a_sentence_is_spoken_of():
    pdf = begun().paragraph("The level at each gauge of the river can be found using")
    pdf.lines("> level(gauge)", "[1] 2.5", font="Courier").skip()
    paper = read(pdf.paragraph("which gives the height of the water in metres at that hour."))
    assert [passage.sentences[0].spoken for passage in paper.passages if passage.narrated][3:] == [
        "The level at each gauge of the river can be found using the code shown.",
        "which gives the height of the water in metres at that hour.",
    ]
