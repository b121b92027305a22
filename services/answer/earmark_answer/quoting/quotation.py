"""A sentence of the paper that can be said on its own."""

from collections.abc import Iterable
from typing import NamedTuple

from earmark.paper import Passage, Sentence


class Quotation(NamedTuple):
    passage: Passage
    sentence: Sentence


def quotable(passages: Iterable[Passage]) -> list[Quotation]:
    return [Quotation(p, s) for p in passages for s in p.sentences if s.spoken.strip()]
