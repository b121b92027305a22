"""Cuts a block into passages that can be cited and sentences that can be spoken at once."""

import math
import re
import string
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from earmark.sentences import sentence_ranges
from earmark.spoken import spoken_form
from earmark_ingest.document import Block

Range = tuple[int, int]

LONGEST_PASSAGE = 2000
LONGEST_SENTENCE = 450
"""Half a minute of speech. Nothing of a sentence is heard until all of it is made."""
LONGEST_SPOKEN = 900
"""Figures grow when spelled out. Hosted voices take 2,500 characters."""

_WORD = re.compile(r"[^\W_]")
_STRAY = re.compile(r"[\W_]*+|[(\[](?:[\d,;– -]+|[^()]*, (?:19|20)\d\d[a-z]?(?:: ?\d+)?)[)\]]\.?")
_LINE = re.compile(r"\S(?:.*\S)?")
_SAID_AS_PRINTED = f"{string.ascii_letters} ,.;:()[]{{}}_".encode()
_LONGEST_NAME = 10
"""Characters of speech for a byte of print: "seven hundred and seventy-seven" has ten a digit."""
_ENCLOSED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|\$[^$]{1,200}\$")
# The best first.
_BREATHS = [
    re.compile(pattern)
    for pattern in (
        r"[;:] +",
        r", +(?=(?:and|but|or|which|while|whereas|where|although|because|so|with)\b)",
        r", +",
        r"(?<!al\.) +(?=[A-Za-z])",
        r"\s+",
    )
]


def cut_block(block: Block) -> Iterator[Sequence[Range]]:
    """For each passage, the ranges of its sentences in `block.text`."""
    text = block.text
    if not _WORD.search(text):
        return
    if block.kind == "equation":
        yield [_trimmed(text, 0, len(text))]
        return
    if block.kind in ("table", "code"):
        whole = [line.span() for line in _LINE.finditer(text)]
    elif block.kind in ("paragraph", "caption", "footnote"):
        whole = _without_strays(text, sentence_ranges(text))
    else:
        whole = [_trimmed(text, 0, len(text))]
    yield from _evenly([part for sentence in whole for part in _short_enough(text, *sentence)])


def _without_strays(text: str, sentences: Iterable[Range]) -> list[Range]:
    """A lone citation, or the square that ends a proof, joins the sentence before it."""
    joined: list[Range] = []
    for start, end in sentences:
        if joined and _STRAY.fullmatch(text, start, end):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _trimmed(text: str, start: int, end: int) -> Range:
    part = text[start:end]
    return end - len(part.lstrip()), start + len(part.rstrip())


def _short_enough(text: str, start: int, end: int) -> Iterator[Range]:
    part = text[start:end]
    if len(part) <= LONGEST_SENTENCE and not _grows_too_long(part):
        yield start, end
        return
    at = start + _breath(part)
    yield from _short_enough(text, *_trimmed(text, start, at))
    yield from _short_enough(text, *_trimmed(text, at, end))


def _grows_too_long(sentence: str) -> bool:
    """Saying a sentence is slow, so only one that is dense with figures or signs is tried."""
    printed = sentence.encode(errors="replace")
    figures_and_signs = len(printed.translate(None, _SAID_AS_PRINTED))
    could = len(sentence) + _LONGEST_NAME * figures_and_signs > LONGEST_SPOKEN
    return could and len(spoken_form(sentence)) > LONGEST_SPOKEN


def _breath(sentence: str) -> int:
    """The best pause near the middle, outside brackets so that a citation stays whole."""
    middle = len(sentence) // 2
    reach = min(len(sentence) // 3, LONGEST_SENTENCE)
    offset = max(middle - 2 * reach, 0)
    nearby = sentence[offset : middle + 2 * reach]
    masked = _ENCLOSED.sub(lambda found: "#" * len(found[0]), nearby)
    for text in (masked, nearby):
        for breath in _BREATHS:
            places = [offset + found.end() for found in breath.finditer(text)]
            best = min(places, key=lambda place: abs(place - middle), default=0)
            if abs(best - middle) <= reach:
                return best
    return middle


def _evenly(sentences: Sequence[Range]) -> Iterator[Sequence[Range]]:
    origin = sentences[0][0]
    length = sentences[-1][1] - origin
    share = length / math.ceil(length / LONGEST_PASSAGE)
    for _, group in groupby(sentences, key=lambda part: (sum(part) / 2 - origin) // share):
        yield list(group)
