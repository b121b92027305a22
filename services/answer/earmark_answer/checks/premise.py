"""The few sentences of the evidence that a claim rests on. The model's time grows with them."""

from collections.abc import Iterator
from typing import NamedTuple

from earmark_answer.checks.statement import Statement

# A word that an earlier sentence already supplied still shows that this one is on the subject.
_REPEATED = 0.25
_ADJACENT = 0.3
_NARROW_WORDS = 55
_WIDE_WORDS = 130
_MOST_SENTENCES = 12


class Premise(NamedTuple):
    text: str
    is_whole: bool


def premises(claim: Statement, sentences: list[Statement]) -> Iterator[Premise]:
    """First the fewest sentences that hold the claim's words, then those with their context."""
    ranked = _by_gain(claim, sentences)
    narrow = _within([place for place, adds in ranked if adds] or [0], sentences, _NARROW_WORDS)
    wide = _within([place for place, _ in ranked], sentences, _WIDE_WORDS)
    for chosen in (narrow, wide) if wide != narrow else (narrow,):
        text = " ".join(sentences[place].text for place in chosen)
        yield Premise(text, len(chosen) == len(sentences))


def _within(places: list[int], sentences: list[Statement], words: int) -> list[int]:
    chosen: list[int] = []
    for place in places:
        words -= len(sentences[place].text.split())
        if words < 0 and chosen:
            break
        chosen.append(place)
    return sorted(chosen)


def _by_gain(claim: Statement, sentences: list[Statement]) -> list[tuple[int, bool]]:
    """Greedily, each with whether it holds a word of the claim that none before it did."""
    shared = [sentence.terms & claim.terms for sentence in sentences]
    rarity = {term: sum(term in s for s in shared) ** -0.5 for found in shared for term in found}
    covered: set[str] = set()
    ranked: list[tuple[int, bool]] = []
    left = set(range(len(sentences)))

    def gain(place: int) -> tuple[float, int]:
        words = sum(rarity[term] * (_REPEATED if term in covered else 1) for term in shared[place])
        adjacent = any(abs(place - other) == 1 for other, _ in ranked)
        return round(words + _ADJACENT * adjacent, 6), -place

    while left and len(ranked) < _MOST_SENTENCES:
        left.remove(best := max(left, key=gain))
        ranked.append((best, not shared[best] <= covered))
        covered |= shared[best]
    return ranked
