"""Asking what Earmark makes of a typeset PDF."""

from earmark_ingest.pipeline import read_file
from tests.support.pdfs import Pdf, prose

TITLE = "Forecasting Floods from River Sensors"
ABSTRACT = prose("abstract")
OPENING = [TITLE, "Abstract", ABSTRACT]
BEFORE = "The level that the gauge records at night is"
AFTER = "metres, and no more than that."


def begun(**canvas_options):
    """A first page with its title and abstract."""
    return Pdf(**canvas_options).title(TITLE).heading("Abstract").paragraph(ABSTRACT)


def read(pdf):
    data = pdf if isinstance(pdf, bytes) else pdf.bytes()
    return read_file(data, "paper.pdf", 60_000, {}).paper


def heard(paper):
    """What is narrated after the opening."""
    texts = [passage.text for passage in paper.passages if passage.narrated]
    assert texts[:3] == OPENING
    return texts[3:]


def texts_of(paper, kind):
    return [passage.text for passage in paper.passages if passage.kind == kind]


def with_room(room):
    """A paragraph whose second line has room for a formula, and the formula's place."""
    pdf = begun().lines(prose(1, 19)[:-1])
    x, y = 72 + pdf.canvas.stringWidth(BEFORE, "Times-Roman", 10) + 3, pdf.y + 4
    pdf.at(72, y, BEFORE).at(x + room + 3, y, AFTER).skip(40)
    return pdf, x, y


def said_between(pdf):
    (text,) = heard(read(pdf))
    return text.partition(BEFORE)[2].partition(AFTER)[0].strip()
