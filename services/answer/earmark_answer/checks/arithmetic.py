"""Figures that are not printed, but that code can work out from those that are.

Among many figures some pair gives almost any value by chance. So the sentence must say which
operation it means, and the operands must belong together.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations, pairwise, takewhile

from earmark.figures import Figure
from earmark_answer.checks.closeness import Claimed
from earmark_answer.checks.evidence import Evidence, Mention
from earmark_answer.words import content_stems, stem

_UNITS = [
    {stem(unit): Decimal(size) for unit, size in units.items()}
    for units in (
        {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800},
        {"month": 1, "year": 12, "decade": 120, "century": 1200},
    )
]
_ITEM_BREAK = re.compile(r",? (?:and|or|aur|ya|as well as) |, |; ")
_OWN_LIST = re.compile(r"[\w\s'’-]{0,60}?(?:[:—–(]|,(?= )|namely|including| of(?= \d))(.*)")
_LISTED = re.compile(r"(?: [\w-]+){0,4}?(?:,|,? and|,? plus) ")
_ITEM_NUMBER = re.compile(r"(?<!\S)\(?([1-9a-i]|[ivx]{2,4}|v)\) ?(?=\S)")
_ONE_IN = re.compile(r"\b(?:one|1)(?: \w+)? (?:in|out of)(?: every)? $", re.IGNORECASE)
_YEAR_SPAN = re.compile(
    r"\b((?:19|20)\d\d)(?:[-–]| (?:to|and|until) (?:\w+ ){0,2})((?:19|20)\d\d)\b"
)
_NAME_BEFORE = re.compile(r"[A-Z]\w*-$")
_BOUND_BEFORE = re.compile(r"\b(?:more|less|fewer) than (?=\||$)")
_NAMES = re.compile(r"(?: (?:the )?[A-Z][\w-]*(?: [A-Z][\w-]*)*(?:,| and|, and|\.$))+")
_POINTING_BACK = ("the", "these", "those", "all", "other")
_ANY_THINGS = set(content_stems("kinds types sorts ways things main key different tarah prakar"))
_LONGEST_COUNT = 12
_MOST_OPERANDS = 24


def worked_out(claimed: Claimed, evidence: Evidence) -> bool:
    cues = claimed.claim.language.cues
    if _NAME_BEFORE.search(claimed.claim.text, 0, claimed.figure.start):
        return False
    is_share = claimed.figure.percent or claimed.figure.form == "fraction"
    is_difference = _names_a_difference(claimed)
    is_ratio = cues.ratio.search(claimed.nearby) or claimed.figure.form == "fraction"
    for first, second in _pairs(claimed, evidence):
        low, high = sorted((abs(first.value), abs(second.value)))
        alike = first.percent == second.percent and high <= 100 * low
        if is_difference and alike and claimed.stands_for(abs(first.value - second.value), False):
            return True
        ratios = [high / low] if is_ratio and low else []
        if is_share and low and (is_difference or not first.percent):
            shares = [(high - low) / low, (high - low) / high] if is_difference else []
            scale = 100 if claimed.figure.percent else 1
            ratios += [scale * share for share in (*shares, low / high)]
        if any(_is_quotient(claimed, ratio) for ratio in ratios):
            return True
    return any(claimed.stands_for(value, False) for value in _restated(claimed, evidence))


def is_count(claimed: Claimed, evidence: Evidence) -> bool:
    """Whether it counts things that are listed and never numbered: "three sets: A, B and C"."""
    figure, claim = claimed.figure, claimed.claim
    counted = set(claim.counted_by(figure))
    if figure.percent or "." in claimed.text or figure.value not in range(2, _LONGEST_COUNT + 1):
        return False
    before = claim.word_before(figure)
    points_back = before and before.text.lower() in _POINTING_BACK
    if points_back and figure.value == 2:
        return True
    own_list = _OWN_LIST.match(claim.text, figure.end)
    if own_list and (not own_list[1] or figure.value in _list_lengths(own_list[1])):
        return True
    if own_list and _NAMES.fullmatch(own_list[1]) and _list_lengths(own_list[1]):
        return False
    # "Those three" and "three kinds of" do not name their list, so the sentence's subject must.
    if counted <= _ANY_THINGS and (counted or points_back):
        counted |= claim.stems
    about_them = [sentence for sentence in evidence.sentences if counted & sentence.stems]
    numbered = [_numbered_items(passage) for passage in evidence.passages]
    return figure.value in numbered or any(
        figure.value in _list_lengths(sentence.text) for sentence in about_them
    )


def _names_a_difference(claimed: Claimed) -> bool:
    """In its clause or just before it. The "more" of "more than 100" is only a bound."""
    claim, figure = claimed.claim, claimed.figure
    left, right = claim.clause_at(figure.start, figure.end)
    before = f"{claimed.nearby.partition(claimed.text)[0]}|{claim.text[left : figure.start]}"
    around = f"{_BOUND_BEFORE.sub('', before)} {claim.text[figure.end : right]}"
    return bool(claim.language.cues.difference.search(around))


def _is_quotient(claimed: Claimed, ratio: Decimal) -> bool:
    """A quotient seldom ends, so it may be rounded with no hedge, if not coarsely."""
    return claimed.stands_for(ratio, True) or (claimed.rounds(ratio) and claimed.step * 10 <= ratio)


def _pairs(claimed: Claimed, evidence: Evidence) -> Iterator[tuple[Figure, Figure]]:
    """Two figures belong together if the answer names one, or they share a sentence or a noun."""
    named = {figure.value for figure in claimed.claim.figures if figure != claimed.figure}
    asked = claimed.claim.stems

    def relevance(mention: Mention) -> tuple[bool, int]:
        return mention.figure.value in named, len(asked & mention.sentence.stems)

    amounts = [m for m in evidence.mentions if m.figure.is_amount]
    likeliest = sorted(amounts, key=relevance, reverse=True)[:_MOST_OPERANDS]
    for (first, here), (second, there) in combinations(likeliest, 2):
        same_noun = set(here.counted_by(first)) & set(there.counted_by(second))
        same_form = first.value.as_tuple().exponent == second.value.as_tuple().exponent != 0
        if here is there or same_noun or same_form or named & {first.value, second.value}:
            yield first, second


def _restated(claimed: Claimed, evidence: Evidence) -> Iterator[Decimal]:
    """Totals, "one in six", spans of years, the rest of a hundred percent, other units of time."""
    claim = claimed.claim
    counted = set(claim.counted_by(claimed.figure))
    says_total = claim.language.cues.total.search(claim.text)
    for sentence in evidence.sentences:
        amounts = [
            f for f in sentence.figures if f.is_amount and f.percent == claimed.figure.percent
        ]
        for start, end in combinations(range(min(len(amounts), _MOST_OPERANDS)), 2):
            parts = amounts[start : end + 1]
            same_thing = [counted & set(sentence.counted_by(part, reach=5)) for part in parts]
            listed = all(
                _LISTED.fullmatch(sentence.text, a.end, b.start) for a, b in pairwise(parts)
            )
            if says_total or all(same_thing) or (listed and same_thing[-1]):
                yield sum((part.value for part in parts), Decimal(0))
    if says_total:
        alike = [f.value for f, s in evidence.mentions if counted & set(s.counted_by(f))]
        yield from (first + second for first, second in combinations(alike[:_MOST_OPERANDS], 2))
        yield sum(alike, Decimal(0))
    if _ONE_IN.search(claim.text, 0, claimed.figure.start):
        yield from (100 / f.value for f, _ in evidence.mentions if f.percent and f.value)
    if "year" in counted:
        spans = (_YEAR_SPAN.finditer(sentence.text) for sentence in evidence.sentences)
        yield from (Decimal(span[2]) - Decimal(span[1]) for found in spans for span in found)
    for figure, sentence in evidence.mentions:
        if (
            figure.percent
            and claimed.figure.percent
            and re.search(r"remain|other|rest|leav|left|baa?ki", claim.text)
        ):
            yield 100 - figure.value
        for units in _UNITS:
            for given in units.keys() & sentence.counted_by(figure, reach=1):
                yield from (figure.value * units[given] / units[u] for u in counted & units.keys())


def _list_lengths(text: str) -> set[int]:
    """How many items each "A, B and C" may hold: a comma before the list may look like one more."""
    if (numbered := _numbered_items(text)) > 1:
        return {numbered}
    lengths: set[int] = set()
    items = 1
    for found in _ITEM_BREAK.finditer(re.sub(r"\([^(),]*\)|\[[^\]]*\]", "", text)):
        items += 1
        if found[0].strip(",; "):
            lengths |= {items, max(items - 1, 2)}
            items = 1
    return lengths


def _numbered_items(passage: str) -> int:
    """How far a passage's "(1) ... (2) ..." or "(a) ... (b) ..." goes."""
    marks = set(_ITEM_NUMBER.findall(passage))
    series = ("123456789", "abcdefgh", ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii"))
    return max(len(list(takewhile(marks.__contains__, each))) for each in series)
