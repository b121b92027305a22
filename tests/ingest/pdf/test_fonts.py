"""Fonts that state the wrong characters for their glyphs."""

import io

import pypdf
import pytest
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from tests.support.pdfs import ITALIC
from tests.support.scripts import heard, read, said_between, with_room

BLOCK = 0, 0, 500, 700


def with_font(pdf, name, glyphs, stated=b""):
    """Helvetica becomes a font of blocks. `glyphs` gives each character's name and its ink."""
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf.bytes()))
    fonts = [link.get_object() for link in writer.pages[0]["/Resources"]["/Font"].values()]
    (font,) = (font for font in fonts if font["/BaseFont"] == "/Helvetica")
    names = " ".join(f"{ord(character)} {glyph}" for character, (glyph, _) in glyphs.items())
    entries = (
        f"<</Subtype/Type3/BaseFont/{name}/FontMatrix[.001 0 0 .001 0 0]/FontBBox[0 0 500 700]"
        f"/FirstChar 0/LastChar 255/Widths[{'500 ' * 256}]/Encoding<</Differences[{names}]>>>>"
    )
    font.update(DictionaryObject.read_from_stream(io.BytesIO(entries.encode()), writer))
    font[NameObject("/CharProcs")] = drawings = DictionaryObject()
    for glyph, ink in glyphs.values():
        block = StreamObject()
        block.set_data(b"500 0 d0 %d %d %d %d re f" % ink)
        drawings[NameObject(glyph)] = writer._add_object(block)
    if stated:
        characters = StreamObject()
        characters.set_data(b"%d beginbfchar %s endbfchar" % (stated.count(b"><"), stated))
        font[NameObject("/ToUnicode")] = writer._add_object(characters)
    writer.write(file := io.BytesIO())
    return file.getvalue()


def test_glyphs_that_have_only_texs_names_are_known_by_them():
    pdf, x, y = with_room(36)
    pdf.at(x, y, "h", font=ITALIC).at(x + 8, y, "!", font="Helvetica").at(x + 8, y, "=")
    pdf.at(x + 17, y, "0").at(x + 25, y, '"', font="Helvetica").at(x + 32, y, "1")
    glyphs = {"!": ("/negationslash", BLOCK), '"': ("/lessmuch", BLOCK)}
    assert said_between(with_font(pdf, "ABCDEF+CMSY10", glyphs)) == "h ≠ 0 ≪ 1"


@pytest.mark.parametrize(
    ("stated", "ink", "meant"),
    [
        ("2", (0, -40, 500, 580), "∈"),
        ("2", (50, 0, 400, 670), "2"),
        ("j", (200, -250, 40, 1000), "|"),
        ("j", (0, -200, 250, 870), "j"),
        ("=", (50, -250, 360, 1000), "/"),
    ],
)
def test_a_nameless_font_of_mathematics_is_known_by_its_proportions(stated, ink, meant):
    pdf, x, y = with_room(22)
    pdf.at(x, y, "h", font=ITALIC).at(x + 8, y, stated, font="Helvetica").at(x + 17, y, "S")
    glyphs = {stated: (f"/a{ord(stated)}", ink)}
    assert said_between(with_font(pdf, "", glyphs)) == f"h {meant} S"


def test_a_publishers_symbol_font_is_known_under_a_second_subset_tag():
    pdf, x, y = with_room(30)
    pdf.at(x, y, "ð", font="Helvetica").at(x + 5, y, "h", font=ITALIC)
    pdf.at(x + 10, y, "Þ", font="Helvetica").at(x + 18, y, "¼", font="Helvetica").at(x + 26, y, "1")
    glyphs = {"ð": ("/eth", BLOCK), "Þ": ("/Thorn", BLOCK), "¼": ("/onequarter", BLOCK)}
    assert said_between(with_font(pdf, "ABCDEF+GhijklAdvP4C4E74", glyphs)) == "(h) = 1"


def test_a_glyphs_name_outweighs_a_character_that_its_font_cannot_have():
    pdf, x, y = with_room(5)
    pdf.at(x, y, "b", font="Helvetica")
    assert said_between(with_font(pdf, "CMMI10", {"b": ("/beta", BLOCK)}, b"<62><00b4>")) == "β"


def test_a_greek_letters_place_does_not_change_the_letter_that_has_that_code():
    pdf, x, y = with_room(12)
    pdf.at(x, y, "a!", font="Helvetica")
    glyphs = {"a": ("/beta", BLOCK), "!": ("/a", BLOCK), "#": ("/lscript", BLOCK)}
    pdf.at(x + 9, y, "#", font="Helvetica")
    data = with_font(pdf, "CMMI10", glyphs, b"<61><03b2> <21><0061>")
    assert said_between(data).replace(" ", "") == "βaℓ"


@pytest.mark.parametrize(("share", "text"), [("0.5", "12 · 15"), ("0·5", "12·15")])
def test_a_dot_between_figures_multiplies_unless_the_paper_raises_its_points(share, text):
    pdf, x, y = with_room(25)
    pdf.at(x, y, "12").at(x + 10, y, "·", font="Helvetica").at(x + 15, y, "15")
    pdf.paragraph(f"A share of {share} is left.")
    paper = read(with_font(pdf, "CMSY10", {"·": ("/periodcentered", BLOCK)}))
    assert text in heard(paper)[0]
