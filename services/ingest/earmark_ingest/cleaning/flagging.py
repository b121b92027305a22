"""Picks the sentences that the rules may not have said well."""

import re
from collections.abc import Sequence

from earmark.paper import Passage, Sentence, context_size
from earmark.spoken.characters import plain_characters
from earmark.spoken.latex import from_latex
from earmark.spoken.symbols import unknown_symbols

_SHARE = 1 / 6
"""Of a paper's characters, at most. With each batch's instructions, that is about a quarter."""
_LEAST_ROOM = 500
"""Characters, so that a short note's formulas are cleaned too."""

# The rules say a plain script, function or relation well: "d k", "Na plus", "f of x". What they
# can leave unclear is where a part of a formula ends.
_GROUPING = re.compile(
    r"""[_^]\{[^{}]*[A-Za-zα-ω][^{}\w.,’' ]+[^{}]*[\w{]  # a script that is a formula itself
    | [_^]\{[^{}]*\{
    | [√∑∏∫∂∇‖]  # a sign whose reach is unsaid
    | \)[/÷] | [/÷]\([^()]*[+−/÷·×]  # a fraction with a part in brackets
    """,
    re.VERBOSE,
)
_BROKEN_WORD = re.compile(r"[a-z]- (?!(?:and|or|to|as|but)\b)[a-z]|[a-z]{30}|(?:\b[a-z] ){4}")


def flagged(passages: Sequence[Passage]) -> list[Sentence]:
    """The most doubtful sentences that fit the share, in reading order."""
    prose = [p for p in passages if p.narrated and p.kind == "paragraph"]
    doubted = [(s, doubt) for p in prose for s in p.sentences if (doubt := _doubt(s))]
    room = max(_SHARE * context_size(p for p in passages if p.narrated), _LEAST_ROOM)
    chosen = set()
    for sentence, _ in sorted(doubted, key=lambda pair: -pair[1] / len(pair[0].text)):
        if len(sentence.text) <= room:
            room -= len(sentence.text)
            chosen.add(sentence.id)
    return [sentence for sentence, _ in doubted if sentence.id in chosen]


def _doubt(sentence: Sentence) -> int:
    damage = len(_BROKEN_WORD.findall(sentence.text))
    if sentence.text == sentence.spoken:
        return damage
    text = plain_characters(from_latex(sentence.text))
    return damage + len(unknown_symbols(text)) + len(_GROUPING.findall(text))
