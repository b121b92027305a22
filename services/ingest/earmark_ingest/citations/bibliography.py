"""Finds the reference entry that a citation names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

_LABEL = re.compile(r"\s*(?:\[([^\[\]]{1,16})\]|\(?(\d{1,3})[.)]?(?!\d))")
_YEAR = re.compile(r"\b((?:1[6-9]|20)\d\d)([a-z]\b)?")
_NUMBER_OR_RUN = re.compile(r"(\d{1,4})(?:\]? ?[–—−-]+ ?\[?(\d{1,4}))?")
_SURNAME = re.compile(r"[^\W\d_a-z][^\W\d_]+")
_FIRST_AUTHOR_REACH = 40
_LONGEST_RUN = 50


def numbers_in(marks: str) -> list[int]:
    """ "3, 7–9" is 3, 7, 8 and 9."""
    numbers: list[int] = []
    for first, last in _NUMBER_OR_RUN.findall(marks):
        low, high = int(first), int(last or first)
        numbers += range(low, high + 1) if 0 <= high - low <= _LONGEST_RUN else (low, high)
    return numbers


class Bibliography:
    def __init__(self, entries: Mapping[str, str]) -> None:
        """`entries` gives each entry's text by its passage id, in printed order."""
        self._labelled: dict[str, str] = {}
        self._by_year: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for name, text in entries.items():
            if label := _LABEL.match(text):
                self._labelled.setdefault(_bare(label[1] or label[2]), name)
            for year, letter in set(_YEAR.findall(text)):
                self._by_year[year + letter].append((name, text[:_FIRST_AUTHOR_REACH].casefold()))
        numbers = [int(label) for label in self._labelled if label.isdecimal()]
        self._highest = max([*numbers, len(entries)])

    def could_hold(self, numbers: Iterable[int]) -> bool:
        """Generous, since the end of a list can be lost to the layout."""
        return self._highest < 5 or max(numbers) <= 2 * self._highest

    def numbered(self, numbers: Iterable[int]) -> list[str]:
        return self.keyed(map(str, numbers))

    def keyed(self, keys: Iterable[str]) -> list[str]:
        return [self._labelled[key] for key in map(_bare, keys) if key in self._labelled]

    def dated(self, authors: str, years: str) -> list[str]:
        """For each year, the entry of that year that starts soonest with one of these names."""
        names = [name.casefold() for name in _SURNAME.findall(authors)]
        found = []
        for year, letter in _YEAR.findall(years):
            places = [
                (rank, at, entry)
                for rank, name in enumerate(names)
                for entry, start in self._by_year.get(year + letter, ())
                if (at := _word_at(start, name)) >= 0
            ]
            found += [min(places)[2]] if places else []
        return found


def _word_at(text: str, word: str) -> int:
    at = text.find(word)
    is_whole = (
        at >= 0 and not (text[at - 1 : at] + text[at + len(word) :][:1]).strip(" ,.-").isalpha()
    )
    return at if is_whole else -1


def _bare(label: str) -> str:
    return re.sub(r"[\W_⁺]", "", label)
