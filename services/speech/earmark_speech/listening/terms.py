"""The words of a paper that a listener may say and a speech model may not know."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence

NEARBY_WEIGHT = 5
"""What the listener has just heard is worth this many mentions elsewhere."""
CANDIDATES = 600

# Subscripts and LaTeX commands are not words that anyone says.
_WORD = re.compile(
    r"(?<![\w{\\])(?:[A-Z][A-Za-z0-9]+(?:-[A-Z0-9][A-Za-z0-9]*)*|[a-z][A-Za-z0-9]+)(?![\w{])"
)


def count_words(text: str) -> Counter[str]:
    """The commonest words, each under its commonest spelling: "BERT" is not also "Bert"."""
    return Counter(dict(_merge_spellings(Counter(_WORD.findall(text))).most_common(CANDIDATES)))


def likely_words(in_paper: Counter[str], nearby: str) -> list[str]:
    """The likeliest first."""
    just_heard = Counter(dict.fromkeys(count_words(nearby), NEARBY_WEIGHT))
    scores = _merge_spellings(in_paper + just_heard)
    return [word for word, score in scores.most_common() if score > 1]


def restore_acronyms(
    said: str, words: Sequence[str], keep: Collection[str], pronounce: Callable[[str], str]
) -> str:
    """Write "blue" as BLEU, where the paper's `words` have only the one and they sound the same."""
    known = {word.lower() for word in words}.union(keep)
    acronyms = {pronounce(word): word for word in reversed(words) if word[1:].isupper()}

    def restore(heard: re.Match[str]) -> str:
        word = heard[0]
        return word if word.lower() in known else acronyms.get(pronounce(word), word)

    return re.sub(r"\b[A-Za-z]{3,}\b", restore, said)


def _merge_spellings(counts: Counter[str]) -> Counter[str]:
    usual: dict[str, str] = {}
    merged: Counter[str] = Counter()
    for word, count in counts.most_common():
        merged[usual.setdefault(word.lower(), word)] += count
    return merged
