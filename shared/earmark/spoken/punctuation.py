"""The last stage: whatever is not a word becomes a pause or goes."""

import re
import unicodedata
from functools import lru_cache

_PLURAL = re.compile(r"\((?<=[a-z]{3}\()(e?s)\)")
_QUOTED = re.compile(r"‘([^‘’]*)’(?!\w)")
_SHORT_ASIDE = re.compile(r"\(((?:[A-Z]\.? ?)?[a-z-]+(?: point [a-z -]+| [a-z])?|[A-Z])\)")
# Its label is part of the sentence, with no pause: "Equation (3) gives", "panel (b)".
_LABELLED = re.compile(
    r"(?i)\b(?:(?:equation|figure|panel|formula|inequality|step|column)s?(?: \(\w+\) (?:to|and))?"
    r"|figure [a-z-]+) ?$"
)
_PAUSING = (" - ", " – ", *"()[]—•")
_DASH = re.compile(r"--+")
_TRAILING_OFF = re.compile(r"\.(?: ?\.){2,}(?= *[a-z])")
_OTHER = re.compile(r"[^A-Za-z .,;:?!'’-]")
_POSSESSIVE = re.compile(r"(?<=[a-z])`[st]\b")
_LOOSE = re.compile(
    r"""[-'’.](?:
        (?<=-)(?:(?<![^\W_]-)|(?![^\W_]))                     # a hyphen that joins nothing
      | (?<=['’])(?:(?<![^\W_].)(?!s\b)|(?<!s.)(?![^\W_]))    # a quotation mark
      | (?<=[A-Za-z]\.)(?=[a-z]|[A-Z](?![a-z])))              # a dot inside a name""",
    re.VERBOSE,
)
_PAUSES = re.compile(r"[,;:.?!](?:[ ,;:.?!]*[,;:.?!]|(?=[^ ]))")
_MARKS = "?!.;:,"
"""The strongest first."""
_KEPT = frozenset("¿¡।")


def to_pauses(text: str) -> str:
    """Brackets become commas, since some voices drop what is inside them."""
    if "‘" in text:
        text = _QUOTED.sub(r" \1", text)
    if "(" in text:
        text = _SHORT_ASIDE.sub(_label, _PLURAL.sub(r"\1", text))
    text = _TRAILING_OFF.sub(", ", _DASH.sub(", ", text))
    for mark in _PAUSING:
        text = text.replace(mark, ", ")
    text = _LOOSE.sub(" ", _OTHER.sub(_letter_or_space, text))
    text = " ".join(_PAUSES.sub(_strongest, text).split())
    for mark in _MARKS:
        text = text.replace(f" {mark}", mark)
    return text.lstrip(f"{_MARKS} ").rstrip(",")


def _label(found: re.Match[str]) -> str:
    is_label = _LABELLED.search(found.string, max(found.start() - 32, 0), found.start())
    return f" {found[1]}" if is_label else found[0]


def _letter_or_space(found: re.Match[str]) -> str:
    character, kind = found[0], unicodedata.category(found[0])[0]
    if character == "`" and _POSSESSIVE.match(found.string, found.start()):
        return "’"
    is_attached = kind == "M" and found.string[found.start() - 1] not in " ,"
    return character if character in _KEPT or kind == "L" or is_attached else " "


def _strongest(found: re.Match[str]) -> str:
    marks = found[0]
    if "." in marks and marks[-1] == "," and found.string[found.end() :].lstrip()[:1].islower():
        marks = marks.replace(".", "")
    return _strongest_of(marks)


@lru_cache(maxsize=256)
def _strongest_of(marks: str) -> str:
    return next(mark for mark in _MARKS if mark in marks) + " "
