"""Pairs the lists of "A and B score 1 and 2 respectively", which the entailment model cannot."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from earmark.figures import Figure
from earmark.languages.language import any_of
from earmark_answer.checks.closeness import Claimed
from earmark_answer.checks.evidence import Mention
from earmark_answer.checks.statement import Statement
from earmark_answer.words import as_said, stem

_BETWEEN_FIGURES = re.compile(r"[^,;]{0,12}?(?:(?P<last>,? and )|, )[^\w,;]?")
_BETWEEN_THINGS = re.compile(r"(,? and |, )")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\]]*\]")
# "Women scored 3.7, more than males" names the other thing, and may call its own by a synonym.
_COMPARES = any_of(r"than|compared|against|versus|vs|unlike|beats?|outperform\w*|se|not|nahin?")
_LONGEST_NAME = 3

Name = frozenset[str]


def is_given_to_another(claimed: Claimed, sources: Sequence[Mention]) -> bool:
    """Whether wherever the figure is printed, it is one thing's and the sentence names another."""
    if not sources or not all("respectively" in sentence.text for _, sentence in sources):
        return False
    claim, figure = claimed.claim, claimed.figure
    if _COMPARES.search(claim.text):
        return False
    if "respectively" in claim.text:
        named = _names_for(figure, claim)[0]
    elif len(claim.figures) == 1:
        named = _words(claim.text)
    else:
        # Only where each figure has a clause of its own is it plain which is whose.
        clauses = {claim.clause_at(each.start, each.end) for each in claim.figures}
        left, right = claim.clause_at(figure.start, figure.end)
        if len(clauses) < len(claim.figures) or any(_lists_of_figures(claim)):
            return False
        named = _words(claim.text[left:right])
    return all(
        not own & named and any(other and other <= named for other in others)
        for own, *others in (_names_for(*source) for source in sources)
    )


def _names_for(figure: Figure, sentence: Statement) -> list[Name]:
    """The words that tell its own thing from the rest, then those of each other thing."""
    for figures in _lists_of_figures(sentence):
        if figure in figures:
            around = f"{sentence.text[: figures[0].start]};{sentence.text[figures[-1].end :]}"
            around = _ASIDE.sub("", around).partition("respectively")[0]
            lists = list(_lists_of_things(around, len(figures), sentence))
            if len(lists) == 1:
                [things] = lists
                return [things.pop(figures.index(figure)), *things]
    return [frozenset()]


def _lists_of_figures(sentence: Statement) -> Iterator[list[Figure]]:
    run: list[Figure] = []
    for first, second in pairwise(sentence.figures):
        between = _BETWEEN_FIGURES.fullmatch(sentence.text, first.end, second.start)
        run = [*(run or [first]), second] if between else []
        if between and between["last"]:
            yield run
            run = []


def _lists_of_things(text: str, count: int, sentence: Statement) -> Iterator[list[Name]]:
    """Each "A, B and C" of that length. Its ends are taken to be as long as its other items."""
    empty = sentence.language.function_words
    parts = _BETWEEN_THINGS.split(text)
    for last in range(2 * (count - 1), len(parts), 2):
        first, *middle, final = parts[last - 2 * (count - 1) : last + 1 : 2]
        if "and" not in parts[last - 1] or any(len(m.split()) > 2 * _LONGEST_NAME for m in middle):
            continue
        closing = final.split(";")[0].removeprefix("the ").split()
        opening = first.split(";")[-1].split()[::-1]
        opening = list(takewhile(lambda word: word.lower() not in empty, opening))
        closing = list(takewhile(lambda word: word.lower() not in empty, closing))
        size = min(len(opening), len(closing), _LONGEST_NAME, *(len(m.split()) for m in middle))
        items = [_words(" ".join(opening[:size])), *map(_words, middle)]
        items.append(_words(" ".join(closing[:size])))
        names = [item.difference(*(o for o in items if o is not item)) - empty for item in items]
        if all(names):
            yield names


def _words(text: str) -> Name:
    return frozenset(map(stem, as_said(text).split()))
