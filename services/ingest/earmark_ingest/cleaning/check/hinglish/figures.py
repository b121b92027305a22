"""Whether a translation has the same figures, each still with what it counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import combinations

from earmark.figures import Figure, figures_in

_WORD = re.compile(r"[^\W\d_]+")
_LABEL = re.compile(r"\b[A-Z][a-z]+(?= $)")
_COUNTED = re.compile(r"[ -]([A-Za-z]{3,})")
# What English says before a starting point or a whole, and what Hindi says after it.
_ROLES = [
    (re.compile(r"\b[Ff]rom $"), re.compile(r"(?: \w+)? se\b(?! (?:zyada|adhik|kam(?! ho)))")),
    (re.compile(r"\b[Oo]f (?:the )?$"), re.compile(r"(?: \w+)? mein se\b")),
]
# Counts that one language may say and the other leave implied: "the two" is "dono".
_COLLECTIVES = {
    "both": 2, "pair": 2, "couple": 2, "dono": 2, "donon": 2, "teeno": 3, "teenon": 3, "tino": 3,
    "charo": 4, "chaaro": 4, "charon": 4, "chaaron": 4, "paancho": 5, "paanchon": 5,
}  # fmt: skip

Counts = Counter[tuple[Decimal, bool]]


def has_same_figures(spoken: str, reply: str) -> bool:
    """In any order, as Hindi moves the verb."""
    old, new = figures_in(spoken), figures_in(reply, "hinglish")
    # Words such as "do" are numbers in one of the two languages only.
    echoed = figures_in(spoken, "hinglish")
    return (
        _stated(old) <= _possible(new, reply)
        and _stated(new) <= _possible(echoed, spoken)
        and not _are_exchanged(_by_name(old, spoken), _by_name(new, reply))
        and _have_same_roles(old, spoken, new, reply)
    )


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


def _by_name(figures: Iterable[Figure], text: str) -> dict[str, set[Decimal]]:
    """By the word that each counts or numbers: "12 hospitals", "Table 2"."""
    named = defaultdict(set)
    for figure in figures:
        if label := _LABEL.search(text, 0, figure.start):
            named[label[0]].add(figure.value)
        if counted := _COUNTED.match(text, figure.end):
            named[counted[1].lower().removesuffix("s")].add(figure.value)
    return named


def _are_exchanged(old: dict[str, set[Decimal]], new: dict[str, set[Decimal]]) -> bool:
    """One word alone may rightly move: "7 of 30 trials" is "30 mein se 7 trials"."""
    return any(
        old[one] == new[other] != old[other] == new[one]
        for one, other in combinations(old.keys() & new.keys(), 2)
    )


def _have_same_roles(old: Sequence[Figure], spoken: str, new: Sequence[Figure], reply: str) -> bool:
    for before, after in _ROLES:
        english = {f.value for f in old if f.is_amount and before.search(spoken, 0, f.start)}
        hindi = {f.value for f in new if f.is_amount and after.match(reply, f.end)}
        if english and hindi and not english & hindi:
            return False
    return True
