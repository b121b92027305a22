"""Whether a model's version of a sentence still says what the paper says.

Both sides are spoken forms, so that "10⁶" and "ten to the power of six" compare as equal.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from difflib import SequenceMatcher

from earmark.figures import Figure, figures_in
from earmark.languages import Lang
from earmark.spoken.characters import plain_characters
from earmark.spoken.symbols import unknown_symbols
from earmark_ingest.cleaning.prompt import Line

_WORD = re.compile(r"[^\W\d_]+")
# How a formula is put may change. Its variables, operations and comparisons may not.
_PHRASING = frozenset(
    """a the of to is are be being by and at as in on for from with than or equal equals power
    raised sub subscript super superscript index indexed quantity all times multiplied dot product
    over divided per slash square root sum summation integral norm magnitude absolute value size
    length set element belongs belonging member vector matrix function evaluated given conditional
    such that where which order big between through up interval range about approximately roughly
    goes tends approaches maps partial derivative respect gradient expected expectation probability
    distributed drawn defined transposed transpose capital open close end th real numbers""".split()
)
_MEANINGS = {
    **dict.fromkeys(["less", "smaller", "below", "most"], "<"),
    **dict.fromkeys(["greater", "more", "larger", "above", "least", "exceeds"], ">"),
    **dict.fromkeys(["minus", "negative"], "−"),
    **dict.fromkeys(["not", "no", "never", "cannot", "without"], "¬"),
    **dict.fromkeys(["over", "divided", "per"], "/"),
    "plus": "+",
    "root": "√",
}
_WORDS_FOR_A_SYMBOL = 3
"""The model may name a symbol that the rules could not."""
_LIGATURE = re.compile("ffi|ffl|ff|fi|fl")
_NEGATION = re.compile(r"\b(?:not(?! only)|never|cannot)\b|n['’]t\b", re.IGNORECASE)
_HINGLISH_NEGATION = re.compile(r"\b(?:nahi+n?|nhi|na|mat|bina|bajaa?ye?|not|no)\b", re.IGNORECASE)
_ACRONYM = re.compile(r"\b[A-Z]{2,}\b")


def is_faithful(line: Line, reply: str, lang: Lang) -> bool:
    if lang == "hinglish":
        return _is_same_hinglish(line.spoken, reply)
    old = _terms(line.spoken)
    new = _unmended(old, _terms(reply))
    prose = Counter(_WORD.findall(line.source.lower())) & Counter(old)
    unnamed = len(unknown_symbols(plain_characters(line.source)))
    added = _added(_substance(old), _substance(new))
    if added is None or len(added) > _WORDS_FOR_A_SYMBOL * unnamed:
        return False
    return all(map(str.isalpha, added)) and prose <= Counter(new)


def _added(old: Sequence[str], new: Sequence[str]) -> list[str] | None:
    """What `new` has beyond `old`, or None if it does not have all of `old` in order."""
    added, kept = [], 0
    for term in new:
        if kept < len(old) and term == old[kept]:
            kept += 1
        else:
            added.append(term)
    return added if kept == len(old) else None


def _terms(text: str) -> list[str]:
    """Its words in order, with each figure as one value."""
    terms, done = [], 0
    for figure in figures_in(text):
        terms += _WORD.findall(text[done : figure.start].lower())
        terms.append(f"{figure.value.normalize()}{'%' * figure.percent}")
        done = figure.end
    return terms + _WORD.findall(text[done:].lower())


def _unmended(old: Sequence[str], new: Sequence[str]) -> list[str]:
    """`new`, with each word that it only mended put back as it was."""
    terms: list[str] = []
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        before, after = old[start:end], new[new_start:new_end]
        terms += before if _is_mended(before, after) else after
    return terms


def _values(figures: Sequence[Figure]) -> list[tuple[Decimal, bool]]:
    return [(figure.value, figure.percent) for figure in figures]


def _is_mended(old: Sequence[str], new: Sequence[str]) -> bool:
    """The same letters, spaced otherwise or with a lost ligature put back."""
    letters = "".join(new)
    return letters.isalpha() and "".join(old) in (letters, _LIGATURE.sub("", letters))


def _substance(words: Sequence[str]) -> list[str]:
    text = re.sub(r"\b(sum|product|integral) over\b", r"\1", " ".join(words))
    meant = (_MEANINGS.get(word, "" if word in _PHRASING else word) for word in text.split())
    return [word for word in meant if word]


def _is_same_hinglish(spoken: str, reply: str) -> bool:
    new_letters = {letter for letter in set(reply) - set(spoken) if letter.isalpha()}
    if any(not unicodedata.name(letter, "").startswith("LATIN") for letter in new_letters):
        return False
    if not len(spoken) / 2 - 10 <= len(reply) <= 2 * len(spoken) + 30:
        return False
    if _NEGATION.search(spoken) and not _HINGLISH_NEGATION.search(reply):
        return False
    has_names = set(_ACRONYM.findall(spoken)) <= set(_WORD.findall(reply.upper()))
    return has_names and _has_same_figures(spoken, reply)


def _has_same_figures(spoken: str, reply: str) -> bool:
    """In any order, as Hindi moves the verb."""
    old, new = figures_in(spoken), figures_in(reply, "hinglish")
    # Words such as "do" are numbers in one of the two languages only.
    echoed = figures_in(spoken, "hinglish")
    return _counts(old) <= Counter(_values(new)) and _counts(new) <= Counter(_values(echoed))


def _counts(figures: Sequence[Figure]) -> Counter[tuple[Decimal, bool]]:
    """But for words that mostly count nothing: "one", "first", "ek doosre"."""
    counted = [
        figure
        for figure in figures
        if figure.form != "article" and (figure.form != "ordinal" or figure.value > 3)
    ]
    return Counter(_values(counted))
