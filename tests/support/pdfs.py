"""Small PDFs, typeset to order."""

import io
import random
import textwrap

import pypdfium2
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 612, 792
ROMAN, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"


class Pdf:
    """Places are in points from the top left. `y` is the next baseline, and moves down."""

    def __init__(self, **canvas_options):
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, (WIDTH, HEIGHT), invariant=True, **canvas_options)
        self.column(72, 468)

    def column(self, x, width, y=100):
        self.x, self.width, self.y = x, width, y
        return self

    def page(self):
        self.canvas.showPage()
        return self.column(72, 468)

    def at(self, x, y, text, size=10, font=ROMAN, **options):
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, HEIGHT - y, text, **options)
        return self

    def runs(self, *runs):
        """One line of texts, or of (text, size, rise, font) with any of its tail left off."""
        x = self.x
        for run in runs:
            given = (run,) if isinstance(run, str) else run
            text, size, rise, font = *given, *("", 10, 0, ROMAN)[len(given) :]
            self.at(x, self.y - rise, text, size, font)
            x += self.canvas.stringWidth(text, font, size)
        return self.skip(12)

    def lines(self, *lines, size=10, font=ROMAN, pitch=1.2, indent=0):
        for line in lines:
            self.at(self.x + indent, self.y, line, size, font).skip(size * pitch)
            indent = 0
        return self

    def skip(self, points=8):
        self.y += points
        return self

    def paragraph(self, text, size=10, font=ROMAN, pitch=1.2, indent=0, after=8):
        lines = simpleSplit(text, font, size, self.width - indent)
        return self.lines(*lines, size=size, font=font, pitch=pitch, indent=indent).skip(after)

    def title(self, text):
        return self.paragraph(text, 18, BOLD, after=14)

    def heading(self, text, size=12, font=BOLD):
        return self.skip().paragraph(text, size, font, after=4)

    def rule(self):
        y = HEIGHT - self.y + 7
        self.canvas.line(self.x, y, self.x + self.width, y)
        return self.skip(5)

    def table(self, header, *rows, size=9):
        self.rule()
        for row in (header, *rows):
            for index, cell in enumerate(row):
                self.at(self.x + index * self.width / len(header), self.y, cell, size)
            self.skip(size * 1.4)
            if row is header:
                self.rule()
        return self.rule().skip(14)

    def bytes(self):
        self.canvas.save()
        return self._file.getvalue()


def paper_pdf(title, sections, **canvas_options):
    """A one-column paper. `sections` maps each heading to its paragraphs."""
    pdf = Pdf(**canvas_options).title(title)
    for heading, paragraphs in sections.items():
        if pdf.y > 640:
            pdf.page()
        pdf.heading(heading)
        for text in [paragraphs] if isinstance(paragraphs, str) else paragraphs:
            if pdf.y + 12 * len(textwrap.wrap(text, 100)) > 720:
                pdf.page()
            pdf.paragraph(text)
    return pdf.bytes()


def scanned(data):
    """The same pages as pictures, with no text layer."""
    pdf = Pdf()
    for page in pypdfium2.PdfDocument(data):
        image = page.render(scale=2, grayscale=True).to_pil()
        pdf.canvas.drawImage(ImageReader(image), 0, 0, WIDTH, HEIGHT)
        pdf.page()
    return pdf.bytes()


_WORDS = (
    "river sensors record the level of water while models learn from earlier floods and predict "
    "how high each wave will rise before it reaches towns along that valley"
).split()


def prose(seed, words=70):
    """A paragraph of filler, which differs for each seed."""
    return " ".join(random.Random(seed).choices(_WORDS, k=words)).capitalize() + "."
