"""A sentence of an answer or of a paper, taken apart for checking."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from earmark.figures import Figure, figures_in
from earmark.languages import LANGUAGES, Lang, Language
from earmark_answer.labels import Label, labels_in
from earmark_answer.words import WORD, stem

_LIST_NUMBER = re.compile(r"(?<=: )1[.)](?!\d)|(?<!\S)\([1-9]\)(?= [a-z])")
_CITATION = re.compile(r"(?<!\bin )(?<![∈=] )(?<!range )\[[1-9]\d{0,2}(?:[,;–-] ?[1-9]\d{0,2})*\]")
# The "160GB" of "two 160GB disks".
_SIZE = re.compile(r" \d[\d.,]*[A-Za-z]*")


class Word(NamedTuple):
    text: str
    stem: str
    start: int
    end: int
    is_content: bool


@dataclass(frozen=True)
class Statement:
    text: str
    lang: Lang = "en"

    @property
    def language(self) -> Language:
        return LANGUAGES[self.lang]

    @property
    def is_row(self) -> bool:
        return " | " in self.text or (self.text.count(": ") > 1 and "; " in self.text)

    @cached_property
    def all_figures(self) -> list[Figure]:
        return figures_in(self.text, self.lang)

    @cached_property
    def labels(self) -> list[tuple[Label, int, int]]:
        return list(labels_in(self.text))

    @cached_property
    def figures(self) -> list[Figure]:
        """Those that measure something: not the 2 of "Table 2", of "[2]" or of "L2"."""
        spans = [m.span() for mark in (_CITATION, _LIST_NUMBER) for m in mark.finditer(self.text)]
        spans += [(start, end) for _, start, end in self.labels]
        return [
            figure
            for figure in self.all_figures
            if figure.form != "name" and not any(a <= figure.start < b for a, b in spans)
        ]

    @cached_property
    def words(self) -> list[Word]:
        """All but its figures."""
        spans = [(f.start, f.end) for f in self.all_figures if f.form != "name"]
        empty = self.language.function_words
        return [
            Word(word[0], stem(word[0]), *word.span(), word[0].lower() not in empty)
            for word in WORD.finditer(self.text)
            if not any(start <= word.start() < end for start, end in spans)
        ]

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(word.stem for word in self.words if word.is_content)

    @cached_property
    def asserted(self) -> frozenset[str]:
        """Its stems, less those that only frame an answer. "Not quite right" has none."""
        return self.stems - set(map(stem, self.language.framing_words))

    @cached_property
    def terms(self) -> frozenset[str]:
        """Its stems, and its figures to two digits, so that a rounding finds its source."""
        amounts = (figure for figure in self.figures if figure.form != "article")
        return self.stems | {f"{float(abs(figure.value)):.1e}" for figure in amounts}

    def counted_by(self, figure: Figure, reach: int = 3) -> list[str]:
        """The stems of the noun phrase after a figure: "identical" and "layers" after 6."""
        phrase: list[str] = []
        at = figure.end + 2 * (
            figure.form == "fraction" and self.text.startswith(" a ", figure.end)
        )
        if figure.form == "words" and (size := _SIZE.match(self.text, at)):
            at = size.end()
        for word in [word for word in self.words if word.start >= at]:
            if (
                not word.is_content
                or self.text[at : word.start].strip(" -")
                or len(phrase) == reach
            ):
                break
            phrase.append(word.stem)
            at = word.end
        return phrase

    def word_before(self, figure: Figure) -> Word | None:
        before = [word for word in self.words if 0 <= figure.start - word.end <= 1]
        return before[-1] if before else None

    def clause_at(self, start: int, end: int) -> tuple[int, int]:
        breaks = list(self.language.cues.clause_break.finditer(self.text))
        return (
            max((found.end() for found in breaks if found.end() <= start), default=0),
            min(
                (found.start() for found in breaks if found.start() >= end), default=len(self.text)
            ),
        )

    def disowns(self, start: int, end: int) -> bool:
        """Whether it denies or only repeats what stands here, and does not assert it."""
        cues = self.language.cues
        left, right = self.clause_at(start, end)
        clause = f"{self.text[left:start]}#{self.text[end:right]}"
        return bool(cues.denial.search(clause)) and not cues.agreement.search(self.text)
