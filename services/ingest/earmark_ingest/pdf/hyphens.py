"""Joining lines, with the paper's own words deciding which hyphens stay."""

import re
from collections.abc import Iterable
from itertools import pairwise, takewhile
from string import punctuation

_EDGES = punctuation + "“”‘’–—"
_ENDING = re.compile(
    r"(?:ing|ed|ers?|able|less|ness|ments?|ful|ages?|ants?|ions?|al|ally|fully|wise|ship)"
)
_NUMBER = re.compile(
    r"(?:twen|thir|for|fif|six|seven|eigh|nine)ty-(?:one|two|three|four|five|six|seven|eight|nine)"
)
_ADVERB = re.compile(r"\w{3,}[^aop]ly")
_COMPOUND_START = {"self", "well", "cross", "half", "quasi", "non", "long", "large", "fine", "low"}
_LINKS = {"to", "by", "of", "and"}
_PREFIXES = {"inter", "over", "under", "trans", "super", "with", "there", "where", "some", "other"}
_COMPOUND_END = set("based specific related dependent induced like free driven".split())


class Hyphens:
    def __init__(self, lines: Iterable[str]) -> None:
        text = "\n".join(lines).lower()
        # Marking the breaks keeps the halves of broken words from counting as words.
        tokens = {token.strip(_EDGES) for token in set(text.replace("-\n", "\0").split())}
        whole = {token for token in tokens if "\0" not in token}
        compounds = [token.split("-") for token in whole if "-" in token]
        self._words = whole.union(*compounds)
        self._pairs = {pair for parts in compounds for pair in pairwise(parts)}
        broken = [token.replace("\0", "") for token in tokens - whole]
        self._breaks_words = sum(word in whole for word in broken) >= 0.15 * len(broken)

    def joint(self, before: str, after: str) -> tuple[int, str]:
        """How many characters to take off the end of one line, and what to put before the next."""
        last = before.rpartition(" ")[2]
        is_address = "://" in last or last.startswith("www.")
        if last[-1] in "-‐" and len(last) > 1:
            if after.startswith(("and ", "or ")) and not self._is_word(
                last[:-1] + after.split()[0]
            ):
                return 0, " "
            return (0, "") if is_address or self._stays(last[:-1], after) else (1, "")
        is_link = is_address and last[-1] in "/._=" and after[0].islower()
        return 0, "" if is_link or (last[-1] in "–—/" and len(last) > 1) else " "

    def _is_word(self, word: str) -> bool:
        return word.lower() in self._words

    def _stays(self, last: str, after: str) -> bool:
        left, right = _leading_letters(last[::-1])[::-1], _leading_letters(after)
        if not left or not right:
            return True
        is_capitals = left.isupper() and right.isupper()
        head, tail = left.lower(), right.lower()
        if (head, tail) in self._pairs:
            return True
        if head + tail in self._words:
            return False
        if not is_capitals and (right[0].isupper() or left[-1].isupper()):
            return True
        if _NUMBER.fullmatch(f"{head}-{tail}"):
            return True
        if _ENDING.fullmatch(tail):
            return False
        if (
            (head in _COMPOUND_START and len(tail) > 3)
            or tail in _COMPOUND_END
            or not self._breaks_words
        ):
            return True
        if head in _PREFIXES:
            return False
        has_plural = f"{head}s" in self._words and not head.endswith("s")
        is_word = head in self._words or has_plural or _ADVERB.fullmatch(head)
        if is_word and len(head) >= 4 and len(tail) >= 7 and tail.endswith("ed"):
            return True
        if head.endswith("ed") and len(head) > 4 and len(tail) > 2 and tail in self._words:
            return True
        is_chain = "-" in last or after[len(right) :].startswith("-")
        if "-" in last and head in _LINKS and len(tail) > 3:
            return True
        are_words = head in self._words and tail in self._words
        return are_words and (is_chain or min(len(head), len(tail)) >= 4)


def _leading_letters(text: str) -> str:
    return "".join(takewhile(str.isalpha, text))
