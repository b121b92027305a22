import pytest
from PIL import Image

from tests.support.pdfs import BOLD, HEIGHT, ITALIC, prose
from tests.support.scripts import (
    AFTER,
    BEFORE,
    begun,
    heard,
    read,
    said_between,
    texts_of,
    with_room,
)


def spoken(paper):
    return [s.spoken for p in paper.passages if p.narrated for s in p.sentences]


def fraction(pdf, x, y, over, under, width):
    pdf.at(x + 1, y - 7, over, font=ITALIC).at(x + 1, y + 7, under, font=ITALIC)
    pdf.canvas.line(x, HEIGHT - y + 2.5, x + width, HEIGHT - y + 2.5)


@pytest.mark.parametrize(
    ("over", "under", "width", "text"),
    [("h", "n", 8, "h/n"), ("a + b", "2n", 24, "(a + b)/(2n)")],
)
def test_a_full_size_fraction_stays_in_its_sentence(over, under, width, text):
    pdf, x, y = with_room(width)
    fraction(pdf, x, y, over, under, width)
    assert said_between(pdf) == text


def test_a_formula_that_is_drawn_in_passes_is_read_from_left_to_right():
    pdf, x, y = with_room(24)
    pdf.at(x, y, "O", font=ITALIC).at(x + 12, y, "N", font=ITALIC)
    pdf.at(x + 8, y, "(").at(x + 19.5, y, ")")
    assert said_between(pdf) == "O(N)"


@pytest.mark.parametrize(("terms", "width", "text"), [("N", 7, "√N"), ("a + b", 22, "√(a + b)")])
def test_a_root_sign_that_is_drawn_with_strokes_is_not_lost(terms, width, text):
    pdf, x, y = with_room(width + 6)
    pdf.at(x + 6, y, terms, font=ITALIC)
    sign, base = pdf.canvas.beginPath(), HEIGHT - y
    sign.moveTo(x, base + 3)
    for point in (x + 2, base - 1), (x + 5, base + 9), (x + 6 + width, base + 9):
        sign.lineTo(*point)
    pdf.canvas.setLineWidth(0.1)
    pdf.canvas.drawPath(sign)
    assert said_between(pdf) == text


@pytest.mark.parametrize(("index", "sign"), [("", "√"), ("4", "∜")])
def test_a_roots_bar_shows_how_far_it_reaches(index, sign):
    pdf, x, y = with_room(44)
    pdf.at(x, y, "√", font="Symbol").at(x + 1, y - 4, index, 5).at(x + 5.5, y, "n - 1 + h")
    pdf.canvas.line(x + 5.5, HEIGHT - y + 9, x + 24, HEIGHT - y + 9)
    assert said_between(pdf) == f"{sign}(n - 1) + h"


def test_words_between_displays_are_read_and_the_displays_are_not():
    pdf = begun().paragraph(f"{prose(1)} The level is", after=6)
    for number, link in (1, "where"), (2, "so that"):
        pdf.at(250, pdf.y, "y =").at(525, pdf.y, f"({number})")
        fraction(pdf, 270, pdf.y, "a + b", "n", 24)
        pdf.skip(22).lines(link).skip(8)
    pdf.at(250, pdf.y, "y = 2n").skip(22).paragraph(prose(2))
    assert spoken(read(pdf))[-7:-1] == [
        "The level is",
        "Equation one.",
        "where",
        "Equation two.",
        "so that",
        "y equals two n.",
    ]


def test_a_numbered_heading_can_hold_a_formula():
    heading = "2.1 The case of n = 1"
    paper = read(begun().paragraph(heading, 12, BOLD).paragraph(prose(1)))
    assert texts_of(paper, "heading") == ["Abstract", heading]


def stencil(pdf, x, y, width):
    pdf.canvas.drawInlineImage(Image.new("1", (8, 8)), x, HEIGHT - y, width, 6)


def test_formulas_that_are_pictures_are_announced_and_named_in_a_notice():
    pdf, x, y = with_room(36)
    for step in range(4):
        stencil(pdf, x + 9 * step, y, 8)
    pdf.paragraph(prose(2))
    stencil(pdf, 250, pdf.y, 100)
    paper = read(pdf.skip(22).paragraph(prose(3)))
    assert heard(paper)[0].endswith(f"{BEFORE} (formula) {AFTER}")
    assert spoken(paper)[-2] == "An equation."
    assert [notice.message for notice in paper.notices] == [
        "Some formulas in this paper are pictures. Earmark cannot read them."
    ]


def test_a_table_that_is_a_picture_is_named_in_a_notice():
    pdf = begun().paragraph("Table 1: Errors of the forecasts.")
    pdf.canvas.drawInlineImage(Image.new("L", (8, 8), 99), 72, HEIGHT - pdf.y - 90, 300, 100)
    paper = read(pdf.skip(120).paragraph(prose(1)))
    assert [notice.code for notice in paper.notices] == ["pictured_text"]


def test_a_slash_over_a_sign_negates_it():
    pdf, x, y = with_room(26)
    pdf.at(x, y, "h", font=ITALIC).at(x + 10, y, "/").at(x + 8, y, "∈", font="Symbol")
    assert said_between(pdf.at(x + 18, y, "S", font=ITALIC)) == "h ∉ S"


def test_an_equation_in_small_type_is_announced_once():
    pdf = begun().paragraph(prose(1))
    pdf.at(250, pdf.y, "y = ∑ h + a", 8).at(525, pdf.y, "(4)", 8).at(262, pdf.y + 10, "i = 1", 6)
    assert spoken(read(pdf.skip(30).paragraph(prose(2))))[-3:-1] == [prose(1), "Equation four."]


def test_an_equation_with_a_limit_under_it_is_announced():
    pdf = begun().paragraph(prose(1))
    pdf.at(250, pdf.y, "min").at(254, pdf.y + 6, "ab", 7).at(268, pdf.y, "h = 0")
    assert spoken(read(pdf.skip(30).paragraph(prose(2))))[-2] == "An equation."


def test_an_exponent_that_is_a_stacked_fraction_keeps_its_bar():
    pdf, x, y = with_room(12)
    pdf.at(x, y, "h", font=ITALIC).at(x + 6, y - 8.5, "1", 5).at(x + 6, y - 3.4, "2", 5)
    pdf.canvas.setLineWidth(0.2)
    pdf.canvas.line(x + 5.5, HEIGHT - y + 7.3, x + 9, HEIGHT - y + 7.3)
    assert said_between(pdf) == "h^{1/2}"


def test_the_exponent_of_a_tall_bracket_stays_in_its_line():
    pdf = begun().lines(prose(1, 19)[:-1]).skip(4)
    pdf.runs(f"{BEFORE} (h)", ("-1", 7, 9), f" {AFTER}")
    assert said_between(pdf) == "(h)⁻¹"


def test_the_number_of_an_equation_at_the_foot_of_a_page_is_no_page_number():
    pdf = begun().column(72, 468, 640).paragraph(prose(1))
    pdf.at(250, pdf.y, "y = ∑ h").at(525, pdf.y, "(4)").at(300, 750, "1")
    assert spoken(read(pdf))[-1] == "Equation four."


def test_a_narrow_numerator_over_a_wide_denominator_is_kept():
    _, x, y = with_room(0)
    pdf = begun().lines(prose(1, 19)[:-1]).at(72, y, BEFORE)
    pdf.at(x + 12, y - 4, "1", 7).at(x, y + 3.5, "n + h + 1", 7).at(x + 31, y, AFTER)
    pdf.canvas.line(x, HEIGHT - y + 2.5, x + 28, HEIGHT - y + 2.5)
    assert said_between(pdf) == "1/(n + h + 1)"
