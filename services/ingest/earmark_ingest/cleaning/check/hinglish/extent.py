"""Whether a translation is of this sentence, of all of it, and of nothing more.

Hinglish keeps most terms in English, and is about as long as the English or a little longer.
"""

import re
from collections.abc import Iterable

from earmark.languages.english import ENGLISH

_WORD = re.compile(r"[^\W\d_]+")
_ACRONYM = re.compile(r"\b[A-Z]{2,}\b")
_CLAUSE_BREAK = re.compile(
    r"[,;:]|\b(?:and|but|because|since|(?:al)?though|while|whereas|when|which|if|unless|until)\b"
)
_SENTENCE_BREAK = re.compile(r"[.?!] +\w")
_TALK = re.compile(r"[?!]|\b(?:hinglish|hindi|english|sure|sorry)\b|\b(?:transla|anuvaa?d)")
_TERMS_TO_KEEP_ONE = 5
_SLACK = 12
"""Characters by which any two lengths may differ, since a short sentence has no usual ratio."""


def is_about(spoken: str, reply: str, neighbours: Iterable[str]) -> bool:
    own, said = _terms(spoken), _terms(reply)
    shared = len(own & said)
    return (
        (shared > 0 or len(own) < _TERMS_TO_KEEP_ONE)
        and all(len(_terms(other) & said) <= shared for other in neighbours)
        and set(_ACRONYM.findall(spoken)) <= set(_WORD.findall(reply.upper()))
    )


def is_whole(spoken: str, reply: str) -> bool:
    """A clause may leave no English term behind, but then its Hindi has to take up the room."""
    said = _terms(reply)
    clauses = map(_terms, _CLAUSE_BREAK.split(spoken))
    lacks_a_clause = any(len(terms) > 1 and not terms & said for terms in clauses)
    if lacks_a_clause and len(reply) + _SLACK < len(spoken):
        return False
    return len(reply) + _SLACK >= 0.8 * len(spoken)


def adds_nothing(spoken: str, reply: str) -> bool:
    """A long sentence may be split in two, but then it is hardly longer for it."""
    if any(talk not in spoken.lower() for talk in _TALK.findall(reply.lower())):
        return False
    is_split = len(_SENTENCE_BREAK.findall(reply)) > len(_SENTENCE_BREAK.findall(spoken))
    return len(reply) - _SLACK <= (1.25 if is_split else 1.6) * len(spoken)


def _terms(text: str) -> set[str]:
    """The start of each word that carries meaning, so that "trained" and "training" are one."""
    words = _WORD.findall(text.lower())
    return {word[:4] for word in words if len(word) > 3 and word not in ENGLISH.function_words}
