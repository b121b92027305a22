"""The names in a byline."""

import re
from collections.abc import Iterable

AFFILIATION = re.compile(
    r"(?i)\b(?:univ(?:ers\w+|\.)|institu\w+|d[eé]part[ae]?ment\w*|dept|school|college|facult\w+"
    r"|laborato\w+|labs?|cent(?:er|re|ro)|hospital|academy|division|inc|ltd|corporation|research"
    r"|foundation|sciences?|engineering|technolog\w+|usa|street|avenue|road)\b"
)
_MARKS = re.compile(r"[\^_]\{[^{}]*\}|[⁰¹²³⁴-⁹*∗⋆†‡§¶✉#\d]+|\([^()]*\)|\S+@\S+")
_SEPARATOR = re.compile(r"[,;·•|&]| (?i:and|y|und|et) |^(?i:by|and|authors?:) ")
_DEGREE = re.compile(
    r"(?:[A-Z][a-z]{0,2}\.?){0,2}[A-Z][a-z]?\.?|[A-Z]{2,5}|Jr\.?|(?:\w+ )?(?:Member|Fellow)"
)
_PARTICLES = {
    "van",
    "von",
    "de",
    "der",
    "den",
    "del",
    "della",
    "di",
    "da",
    "dos",
    "la",
    "le",
    "bin",
}
_NAME_PART = re.compile(r"(?:[^\W\d_a-z][^\W\d_]*[.’'‐-]{0,2})+[^\W\d_]*")


def names_in(text: str) -> list[str]:
    return [part for part in _parts(text) if _is_name(part)]


def looks_like_authors(text: str) -> bool:
    parts = _parts(text[:400])
    return sum(map(_is_name, parts)) > 0.6 * len(parts) or (
        bool(parts) and _is_name(parts[0]) and bool(AFFILIATION.search(text))
    )


def distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name.title() if name.isupper() else name for name in names))


def _parts(text: str) -> list[str]:
    parts = (part.strip() for part in _SEPARATOR.split(_MARKS.sub(",", text)))
    bare = (part.removeprefix("and ") for part in parts)
    return [part for part in bare if len(part) > 1 and not _DEGREE.fullmatch(part)]


def _is_name(text: str) -> bool:
    words = [word for word in text.split() if word not in _PARTICLES]
    is_shaped = 2 <= len(words) <= 4 and all(map(_NAME_PART.fullmatch, words))
    return is_shaped and not AFFILIATION.search(text)
