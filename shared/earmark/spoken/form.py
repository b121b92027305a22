"""The stages from print to speech. Each leaves digits alone, until the last spells them out."""

import re

from earmark.languages import Lang
from earmark.spoken.abbreviations import say_abbreviations
from earmark.spoken.characters import plain_characters
from earmark.spoken.chemistry import say_chemistry
from earmark.spoken.code import say_code
from earmark.spoken.latex import from_latex
from earmark.spoken.links import say_links
from earmark.spoken.maths import say_maths
from earmark.spoken.numbers import say_numbers
from earmark.spoken.punctuation import to_pauses
from earmark.spoken.quantities import say_quantities
from earmark.spoken.symbols import say_symbols

_ONLY_WORDS = re.compile(r"[A-Za-z](?:[A-Za-z,;'’]++|[ -](?=[A-Za-z])|:(?= ))*+[.?!]?")
_ONLY_WORDS_AND_ASIDES = re.compile(r"(?:[A-Za-z,;'’‘“”—)]++|[ -][(“‘]?(?=[A-Za-z]{2}|a ))*+[.?:]?")
_RANGE_WORD: dict[Lang, str] = {"en": "to", "hinglish": "se"}
_NOTHING_TO_SAY = "A symbol."


def spoken_form(text: str, lang: Lang = "en") -> str:
    """Words and pauses alone: no digit, symbol or bracket, and never nothing.

    Hinglish says figures, units and mathematics in English, as its speakers do.
    """
    text = say_abbreviations(text)
    if _ONLY_WORDS.fullmatch(text) and ",," not in text:
        return text
    if not _ONLY_WORDS_AND_ASIDES.fullmatch(text):
        text = plain_characters(from_latex(say_links(text)))
        text = say_quantities(say_chemistry(say_code(text)), _RANGE_WORD[lang])
        text = say_numbers(say_symbols(say_maths(text)))
    text = to_pauses(text)
    return text if any(map(str.isalpha, text)) else _NOTHING_TO_SAY
