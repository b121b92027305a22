"""How a formula is put may change. Its variables, figures and operations may not, nor the prose."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

from earmark.figures import figures_in
from earmark.spoken.characters import plain_characters
from earmark.spoken.symbols import unknown_symbols
from earmark_ingest.cleaning.prompt import Line

_WORD = re.compile(r"[^\W\d_]+")
_LIGATURE = re.compile("ffi|ffl|ff|fi|fl")
_PHRASING = frozenset(
    """a the of to is are be being by and at as in on for from with than or so sub subscript index
    indexed quantity all square value set element belongs belonging member vector matrix function
    pair pairs base evaluated conditional such that where which between through up interval range
    goes tends approaches maps derivative respect defined capital open close end th real
    numbers""".split()
)
# The ways to say each sign. Where two start alike, the longer comes first.
_SAYINGS = {
    "≤": "less than or equal to|at most",
    "≥": "greater than or equal to|at least",
    "<": "less than|smaller than|below",
    ">": "greater than|more than|larger than|above|exceeds",
    "≈": "approximately(?: equals?)?|about|roughly",
    "=": "equals?",
    "~": "distributed|drawn from|sampled from",
    "⊆": "subset|contained",
    "∩": "intersect(?:ion|ed)?",
    "|": "given|conditioned on",
    "¬": "not|no|never|cannot|without",
    "+": "plus",
    "−": "minus|negative",
    "/": "over|divided by|per|slash|by(?= partial)",
    "×": "times|multiplied by|dot(?: product)?|by",
    "^": "(?:raised )?to the(?: power)?|super(?:script)?",
    "√": "root",
    "∑": "sum(?:mation)?(?: over)?",
    "∏": "product(?: over)?",
    "∫": "integral(?: over)?",
    "‖": "norm|magnitude|absolute|size|length",
    "²": "squared",
    "ᵀ": "transposed?",
    "max": "max(?:imum)?(?: over)?",
    "min": "min(?:imum)?(?: over)?",
    "ln": "natural log(?:arithm)?",
    "log": "logarithm",
    "exp": "exponential",
    "sin": "sine",
    "cos": "cosine",
    "var": "variance",
    "e": "(?:expectation|expected)(?: over)?",
    "p": "probability",
    "o": "big oh?|order",
}
_SAYING = re.compile(r"\b(?:{})\b".format("|".join(f"({ways})" for ways in _SAYINGS.values())))
_SIGNS = list(_SAYINGS)
_LOWER_LIMIT = re.compile(r"\b(?:from|for|over) ([a-z]) equals?(?: to)?\b")
_IMPLIED = frozenset("×^")
"""Print shows these by position alone, so a reply may say them where the rules do not."""
_MOVABLE = frozenset("√‖²ᵀ∩") | _IMPLIED
"""Said before their operand or after it: "the squared norm of x", "the norm of x, squared"."""
_WORDS_FOR_A_SYMBOL = 3
"""The model may name a symbol that the rules could not."""


def is_same_english(line: Line, reply: str) -> bool:
    old = _terms(line.spoken)
    new = _unmended(old, _terms(reply))
    small_words = Counter(word for word in _WORD.findall(line.source.lower()) if word in _PHRASING)
    if not small_words & Counter(old) <= Counter(new):
        return False
    (old, old_movable), (new, new_movable) = _substance(old), _substance(new)
    added = _added(old, _unmended(old, new))
    if added is None or not old_movable <= new_movable:
        return False
    added += [sign for sign in (new_movable - old_movable).elements() if sign not in _IMPLIED]
    unnamed = len(unknown_symbols(plain_characters(line.source)))
    is_a_name = all(term.isalpha() or term in "∏∑∫" for term in added)
    return is_a_name and len(added) <= _WORDS_FOR_A_SYMBOL * unnamed


def _terms(text: str) -> list[str]:
    """Its words in order, with each figure as one value."""
    text = text.replace("zero point", "point").replace("one half", "one over two")
    text = re.sub(r"\bL[ -](?=\w+[ -]norm)", "", text)
    terms, done = [], 0
    for figure in figures_in(text):
        terms += _WORD.findall(text[done : figure.start].lower())
        terms.append(f"{figure.value.normalize()}{'%' * figure.percent}")
        done = figure.end
    return terms + _WORD.findall(text[done:].lower())


def _substance(terms: Sequence[str]) -> tuple[list[str], Counter[str]]:
    """What must stay in its order, and the signs that need only stay."""
    text = _LOWER_LIMIT.sub(r"\1 from", " ".join(terms))
    signed = _SAYING.sub(lambda found: _SIGNS[(found.lastindex or 1) - 1], text)
    kept = [term for term in signed.split() if term not in _PHRASING]
    return [t for t in kept if t not in _MOVABLE], Counter(t for t in kept if t in _MOVABLE)


def _added(old: Sequence[str], new: Sequence[str]) -> list[str] | None:
    """What `new` has beyond `old`, or None if it does not have all of `old` in order."""
    added, kept = [], 0
    for term in new:
        if kept < len(old) and term == old[kept]:
            kept += 1
        else:
            added.append(term)
    return added if kept == len(old) else None


def _unmended(old: Sequence[str], new: Sequence[str]) -> list[str]:
    """`new`, with each word that it only mended put back as it was."""
    terms: list[str] = []
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        before, after = old[start:end], new[new_start:new_end]
        terms += before if _is_mended(before, after) else after
    return terms


def _is_mended(old: Sequence[str], new: Sequence[str]) -> bool:
    """The same letters, spaced otherwise or with a lost ligature put back."""
    letters = "".join(new)
    return letters.isalpha() and "".join(old) in (letters, _LIGATURE.sub("", letters))
