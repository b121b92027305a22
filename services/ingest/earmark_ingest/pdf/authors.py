"""The names in a byline."""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile, pairwise, takewhile

from earmark_ingest.pdf.page import Line, shared_width
from earmark_ingest.pdf.patches import Patch
from earmark_ingest.pdf.rows import rows_of

AFFILIATION = re.compile(
    r"(?i)\b(?:univ(?:ers\w+|\.)|institu\w+|d[eé]part[ae]?ment\w*|dept|school|college|facult\w+"
    r"|laborato\w+|labs?|cent(?:er|re|ro)|hospital|academy|division|inc|ltd|corporation|research"
    r"|consortium|investigators|group|foundation|sciences?|engineering|technolog\w+|usa|street|avenue|road|way)\b"
)
_MARKS = re.compile(r"[\^_]\{(?:[^{}]|\{[^{}]*\})*\}|[⁰¹²³⁴-⁹⁺*∗⋆†‡§¶✉#\d]+|\([^()]*\)|\S+@\S+")
_SEPARATOR = re.compile(r"[,;·•|&]| (?i:and|y|und|et) |^(?i:by|and|authors?:) ")
_GOES_ON = re.compile(r"(?:,|\band|&)(?:\^\{[^{}]*\}|[⁰¹²³⁴-⁹*∗†‡])*$")
_BEFORE_ADDRESS = re.compile(r"(?:[^a-z]| and ){6,}(?=, (?:\w+ )?[A-Z][a-z])")
"""Names in capitals, on a line with their institution."""
_HONORIFIC = re.compile(r"\b(?:Dr|Prof|Mr|Ms)\.? ")
_DEGREE = re.compile(
    r"(?:[A-Z][a-z]{0,2}\.?){0,2}[A-Z][a-z]?\.?|[A-Z]{2,5}|Jr\.?|(?:\w+ )?(?:Member|Fellow)"
)
_PARTICLES = "van von de der den del della di da dos la le bin".split()
_NAME_PART = re.compile(r"[^\W\d_a-z][^\W\d_]*(?:[.’'‐-]{1,2}[^\W\d_]+)*\.?")


def _names_in(text: str) -> list[str]:
    return [part for part in _parts(text) if _is_name(part)]


def looks_like_authors(text: str) -> bool:
    parts = _parts(text[:400])
    return sum(map(_is_name, parts)) > 0.6 * len(parts) or (
        bool(parts) and _is_name(parts[0]) and bool(AFFILIATION.search(text))
    )


def _distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name.title() if name.isupper() else name for name in names))


def _parts(text: str) -> list[str]:
    text = _HONORIFIC.sub("", text)
    parts = (part.strip() for part in _SEPARATOR.split(_MARKS.sub(",", text)))
    bare = (part.removeprefix("and ") for part in parts)
    return [part for part in bare if len(part) > 1 and not _DEGREE.fullmatch(part)]


def _is_name(text: str) -> bool:
    words = [word for word in text.split() if word not in _PARTICLES]
    is_shaped = 2 <= len(words) <= 4 and all(map(_NAME_PART.fullmatch, words))
    is_place = len(words[-1]) == 2 and words[-1].isupper() if words else False
    return is_shaped and not is_place and not AFFILIATION.search(text)


def claim_byline(patches: Sequence[Patch], title: Patch) -> list[str]:
    """Names in the style of the first under the title. Their addresses are set in another."""
    bylines = [
        patch
        for patch in patches
        if patch.page is title.page
        and any(looks_like_authors(_spaced(line)) for line in patch.lines[:2])
    ]
    if not bylines:
        return []
    nearest = min(bylines, key=lambda patch: (shared_width(patch, title) < 0, patch.top))
    first = next(line for line in nearest.lines if looks_like_authors(_spaced(line)))
    names: list[str] = []
    close: list[Patch] = []
    for patch in sorted(bylines, key=lambda patch: patch.top):
        if patch.top - max(other.bottom for other in [nearest, *close]) < 8 * first.size:
            close.append(patch)
    if listed := _running_list(patches, first):
        for patch in patches:
            if any(line in listed for line in patch.lines):
                patch.role = "authors"
        return _distinct(_names_in(" ".join(map(_spaced, listed))))
    for patch in sorted(close, key=lambda patch: patch.lines[0].order):
        lines = [_spaced(line) for line in patch.lines if _is_set_as(line, first)]
        if found := _names_in(_one_list(lines)) if lines else []:
            patch.role = "authors"
            names += found
    return _distinct(names)


def _running_list(patches: Sequence[Patch], first: Line) -> list[Line]:
    """Icons can cut a list of names with commas into pieces, and it can wrap within a name."""
    lines = [line for patch in patches if patch.page is first.page for line in patch.lines]
    alike = [line for line in lines if _is_set_as(line, first) and line.base > first.base - 2]
    rows = rows_of(alike)
    if len(rows[0]) < 2 or not all(_GOES_ON.search(line.text) for line in rows[0][:-1]):
        return []
    listed = rows[0]
    for row in rows[1:]:
        is_far = row[0].base - listed[-1].base > 2.5 * first.size
        if is_far or any(AFFILIATION.search(line.text) for line in row):
            break
        listed += row
    return listed


def _is_set_as(line: Line, first: Line) -> bool:
    is_level = abs(line.base - first.base) < 2
    return line.font.bold == first.font.bold and (
        is_level or first.size == line.size or first.runs[0].size == line.runs[0].size
    )


def _spaced(line: Line) -> str:
    """With a comma where only a wide space parts two names."""
    text = line.text
    for before, run in pairwise(line.runs):
        if run.left - before.right > 0.55 * line.size:
            text = text.replace(f" {run.text.strip()}", f", {run.text.strip()}", 1)
    return text


def _one_list(lines: Sequence[str]) -> str:
    """A long byline wraps anywhere. Otherwise a line is a name, and an address ends the names."""
    addressed = [found for line in lines if (found := _BEFORE_ADDRESS.match(line))]
    if len(addressed) == len(lines):
        return ", ".join(found[0] for found in addressed)
    names = list(dropwhile(lambda line: not looks_like_authors(line), lines))
    if names and len(_names_in(names[0])) > 1:
        return " ".join([names[0], *(line for line in names[1:] if not AFFILIATION.search(line))])
    return ", ".join(takewhile(looks_like_authors, names))
