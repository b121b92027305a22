"""Picks the sentences that the rules may not have said well."""

import re
from collections.abc import Sequence

from earmark.paper import Passage, Sentence, context_size
from earmark.spoken.characters import plain_characters
from earmark.spoken.symbols import unknown_symbols

SHARE = 0.25
"""Of a paper's characters, at most."""

_STRUCTURE = re.compile(
    r"_\{|\^\{(?![\d, –-]+\})|[√∑∏∫∂∇|‖∈∝→]|\\[A-Za-z]+|\b[A-Za-z]\((?![\d, ]+\))|\)/|/\("
)
_BROKEN_WORD = re.compile(r"[a-z]- (?!(?:and|or|to)\b)[a-z]|[a-z]{24}|(?:\b[a-z] ){4}")
_WORTH_A_CALL = 2


def flagged(passages: Sequence[Passage]) -> list[Sentence]:
    """The most doubtful sentences that fit the share, in reading order."""
    prose = [p for p in passages if p.narrated and p.kind == "paragraph"]
    doubted = [(s, doubt) for p in prose for s in p.sentences if (doubt := _doubt(s))]
    room = SHARE * context_size(p for p in passages if p.narrated)
    chosen = set()
    for sentence, doubt in sorted(doubted, key=lambda pair: -pair[1] / len(pair[0].text)):
        if doubt >= _WORTH_A_CALL and len(sentence.text) <= room:
            room -= len(sentence.text)
            chosen.add(sentence.id)
    return [sentence for sentence, _ in doubted if sentence.id in chosen]


def _doubt(sentence: Sentence) -> int:
    damage = len(_BROKEN_WORD.findall(sentence.text))
    if sentence.text == sentence.spoken:
        return _WORTH_A_CALL * damage
    text = plain_characters(sentence.text)
    return _WORTH_A_CALL * (damage + len(unknown_symbols(text))) + len(_STRUCTURE.findall(text))
