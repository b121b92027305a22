"""What code can tell of a translation: its letters, length, figures, names and denials."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from earmark.figures import Figure, figures_in

_WORD = re.compile(r"[^\W\d_]+")
_ACRONYM = re.compile(r"\b[A-Z]{2,}\b")
_LONG_WORD = re.compile(r"\b([a-z]{5})[a-z]{2,}")
_TERMS_TO_KEEP_ONE = 5
"""Hinglish keeps technical terms, so a reply with none of this many is about something else."""

_DENIAL = re.compile(r"\b(?:not(?! only)|never|cannot|none|no(?![-,]| (?:more|less)))\b|n['’]t\b")
_HINGLISH_DENIAL = re.compile(
    r"\b(?:nahi+n?|nhi|naa?|mat|bina|bagair|bajaa?ye?|namumkin|asambhav|not|no|never|none)\b"
    r"|cannot|n['’]t\b"
)
# Hindi says "nahin" for much that English says otherwise: unclear, lacks, whether, rather than.
_IMPLIES_DENIAL = re.compile(
    r"n['’]t\b|less\b|free\b|\b(?:no|n?either|never|cannot|un|dis|mis|ir|il|im|in[a-z]{4}|with?out"
    r"|lack|fail|absen|miss|ignor|omit|neglect|avoid|prevent|exclu|except|rather|instead|whether|if"
    r"|only|few|little|rarely|seldom|yet|remain|limit|beyond|far|negative|oppos|poor|zero"
    r"|difficult|hard)"
)
# Counts that one language may say and the other leave implied: "the two" is "dono".
_COLLECTIVES = {
    "both": 2, "pair": 2, "couple": 2, "dono": 2, "donon": 2, "teeno": 3, "teenon": 3, "tino": 3,
    "charo": 4, "chaaro": 4, "charon": 4, "chaaron": 4, "paancho": 5, "paanchon": 5,
}  # fmt: skip

Counts = Counter[tuple[Decimal, bool]]


def is_same_hinglish(spoken: str, reply: str) -> bool:
    return (
        _is_in_latin_letters(spoken, reply)
        and len(spoken) / 2 - 10 <= len(reply) <= 2 * len(spoken) + 30
        and _has_same_denial(spoken.lower(), reply.lower())
        and _has_same_terms(spoken, reply)
        and _has_same_figures(spoken, reply)
    )


def _is_in_latin_letters(spoken: str, reply: str) -> bool:
    letters = filter(str.isalpha, set(reply) - set(spoken))
    return all(unicodedata.name(letter, "").startswith("LATIN") for letter in letters)


def _has_same_denial(spoken: str, reply: str) -> bool:
    if _DENIAL.search(spoken):
        return bool(_HINGLISH_DENIAL.search(reply))
    return not re.search(r"\bnahi+n?\b", reply) or bool(_IMPLIES_DENIAL.search(spoken))


def _has_same_terms(spoken: str, reply: str) -> bool:
    stems = set(_LONG_WORD.findall(spoken.lower()))
    keeps_one = len(stems) < _TERMS_TO_KEEP_ONE or any(stem in reply.lower() for stem in stems)
    return keeps_one and set(_ACRONYM.findall(spoken)) <= set(_WORD.findall(reply.upper()))


def _has_same_figures(spoken: str, reply: str) -> bool:
    """In any order, as Hindi moves the verb."""
    old, new = figures_in(spoken), figures_in(reply, "hinglish")
    # Words such as "do" are numbers in one of the two languages only.
    echoed = figures_in(spoken, "hinglish")
    return _stated(old) <= _possible(new, reply) and _stated(new) <= _possible(echoed, spoken)


def _stated(figures: Iterable[Figure]) -> Counts:
    """But for words that mostly count nothing: "one", "first", "ek doosre"."""
    return Counter(
        (figure.value, figure.percent)
        for figure in figures
        if figure.form != "article" and (figure.form != "ordinal" or figure.value > 3)
    )


def _possible(figures: Iterable[Figure], text: str) -> Counts:
    implied = (_COLLECTIVES.get(word.removesuffix("s")) for word in _WORD.findall(text.lower()))
    counts = Counter((figure.value, figure.percent) for figure in figures)
    return counts + Counter((Decimal(count), False) for count in implied if count)
