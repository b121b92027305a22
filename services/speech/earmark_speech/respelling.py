"""Spoken forms that Piper's pronouncer, espeak, misreads, and spellings that it reads well."""

import re

_NEVER_AFTER_AN_ARTICLE = (
    "plus|minus|equals|times|over|squared|cubed|prime|to|is|are|and|or|of|in|shows"
)
_RESPELLINGS = [
    (re.compile(pattern), respelling)
    for pattern, respelling in {
        # Piper takes what is in double brackets for phonemes, and stops at a NUL.
        r"[\[\0]": " ",
        r"\b[Xx]i\b": "zye",
        r"\b([A-Za-z])-th\b": r"\1'th",
        r"\bCO(?= (?:two|2)\b)": "C O",
        # The letter, which would be said as the article. A title's article precedes a capital.
        r"(?<=\w )A\b(?![-']| [A-Z]\w)": "eigh",
        rf"(?<![\w'.-])[Aa](?=[,;:]|\.?$|\. | (?:{_NEVER_AFTER_AN_ARTICLE})(?![\w-]))": "eigh",
    }.items()
]
# It says "phase roman two" for "phase II". The real word Roman has the main stress.
_ROMAN = re.compile("ɹˌ[oə]ʊmən ")


def respell(text: str) -> str:
    for pattern, respelling in _RESPELLINGS:
        text = pattern.sub(respelling, text)
    return text


def without_roman(phonemes: list[str]) -> list[str]:
    return list(_ROMAN.sub("", "".join(phonemes)))
