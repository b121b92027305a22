"""Numbers that are written as words: "twenty-eight point four", "dhai sau", "two thirds"."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from earmark.languages.language import NumberWords

Form = Literal["digits", "words", "article", "ordinal", "fraction", "name"]

_PHRASE = re.compile(r"[A-Za-z]+(?:[ \u00a0‐‑-][A-Za-z]+)*")
_WORD = re.compile(r"[A-Za-z]+?(?=fold\b)|[A-Za-z]+")


class Number(NamedTuple):
    value: Decimal
    start: int
    end: int
    form: Form


class _Read(NamedTuple):
    value: Decimal
    end: int
    """The place of the first word after it."""
    form: Form = "words"


def numbers_in_words(text: str, known: NumberWords) -> Iterator[Number]:
    other = known.not_a_number.finditer(text) if known.not_a_number else ()
    homonyms = {match.start() for match in other}
    for phrase in _PHRASE.finditer(text):
        spans = list(_WORD.finditer(text, *phrase.span()))
        words = ["" if span.start() in homonyms else span[0].lower() for span in spans]
        reader = _Reader(words, known)
        at = 0
        while at < len(words):
            if read := reader.number(at):
                yield Number(read.value, spans[at].start(), spans[read.end - 1].end(), read.form)
            at = read.end if read else at + 1


class _Reader:
    """Each method reads one construction that starts at a word, or returns None."""

    def __init__(self, words: list[str], known: NumberWords) -> None:
        self.words = [*words, "", "", ""]
        self.known = known

    def number(self, at: int) -> _Read | None:
        if read := self.fraction(at) or self.ordinal(at) or self.year(at):
            return read
        if not (read := self.whole(at)):
            return None
        read = self.scaled(self.with_decimals(read))
        is_article = read.end == at + 1 and self.words[at] in self.known.articles
        return read._replace(form="article") if is_article else read

    def fraction(self, at: int) -> _Read | None:
        word, following = self.words[at : at + 2]
        count = 1 if word == "a" else self.known.small.get(word, 0)
        ratio = self.known.fractions.get(following)
        if count == 1 and self.words[at + 2] in ("of", "the", "as", ""):
            ratio = ratio or self.known.fractions.get(f"{following}s")
        if count and ratio and count * Fraction(ratio) < 1:
            value, end = count * Fraction(ratio), at + 2
        elif word in self.known.fractions:
            value, end = Fraction(self.known.fractions[word]), at + 1
        else:
            return None
        # "Half a million", "a quarter of a billion".
        article = end + (self.words[end] == "of")
        if self.words[article] == "a" and self.words[article + 1] in self.known.scales:
            end = article + 1
        return self.scaled(_Read(Decimal(value.numerator) / value.denominator, end, "fraction"))

    def ordinal(self, at: int) -> _Read | None:
        tens = self.known.small.get(self.words[at], 0)
        unit = self.known.ordinals.get(self.words[at + 1], 0)
        if _is_tens(tens) and 0 < unit < 10:
            return _Read(Decimal(tens + unit), at + 2, "ordinal")
        value = self.known.ordinals.get(self.words[at])
        return None if value is None else _Read(Decimal(value), at + 1, "ordinal")

    def year(self, at: int) -> _Read | None:
        century = self.known.small.get(self.words[at], 0)
        rest = self.under_hundred(at + 1) if 17 <= century <= 20 else None
        return _Read(100 * century + rest.value, rest.end) if rest and rest.value >= 10 else None

    def under_hundred(self, at: int) -> _Read | None:
        if (value := self.known.small.get(self.words[at])) is None:
            return None
        unit = self.known.small.get(self.words[at + 1], 0)
        if _is_tens(value) and 0 < unit < 10:
            return _Read(Decimal(value + unit), at + 2)
        return _Read(Decimal(value), at + 1)

    def whole(self, at: int, under: int = 10**15) -> _Read | None:
        """The longest whole number here that is made of scales smaller than `under`."""
        read = self.under_hundred(at)
        if not read and under == 10**15 and self.words[at] in self.known.scales:
            read = _Read(Decimal(1), at)
        while read and read.value < (scale := self.known.scales.get(self.words[read.end], 0)):
            if scale >= under:
                break
            end = read.end + 1
            rest = self.whole(end + (self.words[end] == "and"), under=scale)
            # In "two hundred and three hundred", "three" starts another number.
            if rest and self.known.scales.get(self.words[rest.end]) == scale:
                rest = None
            read = _Read(
                read.value * scale + (rest.value if rest else 0), rest.end if rest else end
            )
        return read

    def with_decimals(self, read: _Read) -> _Read:
        if self.words[read.end : read.end + 3] == ["and", "a", "half"]:
            return _Read(read.value + Decimal("0.5"), read.end + 3)
        if self.words[read.end] != "point":
            return read
        digits, end = "", read.end + 1
        while part := self.under_hundred(end) or (
            _Read(Decimal(0), end + 1) if self.words[end] == "oh" else None
        ):
            digits, end = digits + str(part.value), part.end
        return _Read(Decimal(f"{read.value}.{digits}"), end) if digits else read

    def scaled(self, read: _Read) -> _Read:
        scale = self.known.scales.get(self.words[read.end])
        return _Read(read.value * scale, read.end + 1) if scale else read


def _is_tens(value: int) -> bool:
    return value >= 20 and value % 10 == 0
