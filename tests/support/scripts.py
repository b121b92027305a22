"""Asking what Earmark makes of a typeset PDF."""

from earmark_ingest.pipeline import read_file
from tests.support.pdfs import Pdf, prose

TITLE = "Forecasting Floods from River Sensors"
ABSTRACT = prose("abstract")
OPENING = [TITLE, "Abstract", ABSTRACT]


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
