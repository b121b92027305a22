"""Whether the text that an earlier OCR hid in a scan has too many misread words to be heard."""

import re
from collections import Counter
from collections.abc import Sequence

from earmark_ingest.pdf.page import Page

_SAMPLED_PAGES = 8
_MOST_MISREAD = 0.005
"""Of the words. Dense formulas can pass this too, which costs only the time of reading again."""
_ADDRESS = re.compile(r"[/@]")
_STRAY_SIGN = re.compile(r"[a-z][~^|\\!$#<>{};?][a-z]|[a-z]{2}\d[a-z]{2}|[a-z]~|~[a-z]")
_FLATTENED_CITATION = re.compile(r"[a-z]{4}[.,]\d{1,3}(?:[,–-]\d+)*$")
_LOOKALIKES = {
    "li": "h",
    "b": "h",
    "u": "n",
    "ii": "n",
    "ri": "n",
    "rn": "m",
    "c": "e",
    "1": "l",
    "I": "l",
    "l": "itf",
}
_LOOKALIKE = re.compile(f"(?=({'|'.join(_LOOKALIKES)}))")


def is_misread(pages: Sequence[Page]) -> bool:
    text = " ".join("".join([run.text for run in page.runs]) for page in pages[:_SAMPLED_PAGES])
    words = Counter(word.strip(".,;:()") for word in text.split() if not _ADDRESS.search(word))
    misread = sum(
        count
        for word, count in words.items()
        if _STRAY_SIGN.search(word) or _FLATTENED_CITATION.search(word) or _is_slip(word, words)
    )
    return misread > max(_MOST_MISREAD * words.total(), 2)


def _is_slip(word: str, words: Counter[str]) -> bool:
    """Such as "tlie", in a paper that says "the" far more often."""
    return len(word) > 2 and any(
        words[word[: found.start()] + letter + word[found.end(1) :]] >= 5 * words[word]
        for found in _LOOKALIKE.finditer(word)
        for letter in _LOOKALIKES[found[1]]
    )
