"""The numbered parts of a paper: Table 2, Section 3.2, Equation (1)."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from earmark.languages import LANGUAGES
from earmark.paper import Passage

_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
_IN_WORDS = LANGUAGES["en"].numbers.small
_NUMBER = rf"(?:[A-Z]\.?)?\d+(?:\.\d+)*|(?:{'|'.join([*_ROMAN, *_IN_WORDS])})\b"
_KINDS = "table|tab|figure|fig|section|sec|equation|eqn?|algorithm|theorem|lemma|chapter|page"
_LABEL = re.compile(
    rf"(?:\b(?i:({_KINDS})(s)?)\.?|§) ?\(?({_NUMBER})"
    rf"(?(2)(?:(?:, | and | aur |[-–])(?:{_NUMBER}))*)"
)
_HEADING_NUMBER = re.compile(rf"({_NUMBER})[.)]? ")


class Label(NamedTuple):
    kind: str
    """Its first two letters, which every abbreviation keeps."""
    number: str


def labels_in(text: str) -> Iterator[tuple[Label, int, int]]:
    """Each with the start and end of its number."""
    for match in _LABEL.finditer(text):
        for number in re.compile(rf"\b(?:{_NUMBER})").finditer(text, match.start(3), match.end()):
            yield Label((match[1] or "section")[:2].lower(), _plain(number[0])), *number.span()


def own_label(passage: Passage) -> Label | None:
    """What the passage itself is called."""
    if passage.kind == "heading" and (number := _HEADING_NUMBER.match(passage.text)):
        return Label("se", _plain(number[1]))
    if passage.kind == "equation" and (number := re.search(r"\((\d+)\)\s*$", passage.text)):
        return Label("eq", number[1])
    if passage.kind in ("caption", "table") and _LABEL.match(passage.text):
        return next((label for label, _, _ in labels_in(passage.text)), None)
    return None


def labels_of(passages: Iterable[Passage]) -> frozenset[Label]:
    found: set[Label | None] = set()
    for passage in passages:
        found |= {own_label(passage), Label("pa", str(passage.page))}
        found.update(label for label, _, _ in labels_in(passage.text))
    return frozenset(label for label in found if label)


def _plain(number: str) -> str:
    return str(_ROMAN.index(number) + 1 if number in _ROMAN else _IN_WORDS.get(number, number))
