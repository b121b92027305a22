"""Citations by author and year, and brackets that do nothing but cite."""

import re

from earmark.spoken.dates import MONTHS
from earmark_ingest.citations.gaps import GAP, before, needs_noun
from earmark_ingest.citations.style import PLACE, Style

_YEAR = r"(?:(?:1[6-9]|20)\d\d[a-z]?(?:, ?[a-z]\b)*|in press|n\.d\.|forthcoming)"
_YEARS = rf"{_YEAR}(?:[,;/] ?{_YEAR})*(?:(?:, ?{PLACE}|:|,) ?[\dA-Z][\d.]*(?:[–-]\d+)?)?"
_PARTICLE = r"(?:(?:van|von|de|der|den|del|da|di|du|la|le|ter) |d['’])"
_NAME = rf"{_PARTICLE}*[A-ZÀ-ÞĀ-Ž](?:[^\s,;()\[\]\d]|\d(?=[A-Z]))*+"
_AND_OTHERS = r"(?:,? et\.? al\.?| and (?:colleagues|co-?workers))"
_AUTHORS = rf"{_NAME}(?:(?:,? (?:and|&|y|of|for|on) |, | ){_NAME}){{0,9}}{_AND_OTHERS}?"

_HAS_YEAR = re.compile(r"(?:1[6-9]|20)\d\d|in press|n\.d\.|forthcoming")
_YEARS_AND_NOTE = re.compile(rf"(?P<years>{_YEARS})(?:, (?P<note>[a-z][a-z ]+))?")
_EMPTIED = re.compile(r"[(\[]\0[\0,; ]*[)\]]")
_ASIDE = re.compile(r" ?[(\[]((?:[^()\[\]]++|\([^()]*\)|\[[^\[\]]*\])+)[)\]]")
_NAMED_BEFORE = re.compile(rf"(?P<authors>{_AUTHORS})(?:['’]s?)?,?$")
_A_TIME = re.compile(
    rf"(?:.* )?(?:{MONTHS}|Spring|Summer|Autumn|Fall|Winter|In|Since|From|Until|Before|After)$"
)
_POINTER = (
    r"(?:see|also|e\. ?g\.?|i\. ?e\.?|eg|cf\.?|for|example|instance|an?|reviews?|reviewed|in|and"
    r"|details|more|overview|survey|among|others|inter|alia|but|as|such|references|therein|etc\.?"
    r"|following|from|by|of|recent|discussion|the|cited|like)"
)
_ONLY_POINTS = re.compile(
    rf"(?:[\s,;.:\0]|\b{_POINTER}(?![a-z])|(?<=\0, ){PLACE} ?[\d.–-]+)*+"
    r"| ?(?:for [a-z -]{1,50},? )?(?:but )?(?:see|cf\.)(?: also)?,?(?: e\.g\.,?)? ?\0[\0,; ]*"
    r"(?:for [a-z -]{1,60})?",
    re.IGNORECASE,
)
# "(Smith, 2019, gives examples)" says something of its authors.
_PREDICATE = rf",?(?= (?!(?:{_POINTER}|or|with|using|on|at|to|which)\b)[a-z]+ [a-z])"
_WORK = re.compile(
    rf"(?<![\w-])(?![A-Z], )(?P<authors>{_AUTHORS})(?P<comma> ?,? ?)(?P<opens>[(\[])?"
    rf"(?P<years>{_YEARS})(?!\w)(?(opens)[)\]]?)\.?(?P<predicate>{_PREDICATE})?"
)


def drop_asides(text: str, style: Style, cited: list[str]) -> str:
    if ("(" not in text and "[" not in text) or not (GAP in text or _HAS_YEAR.search(text)):
        return text
    return _ASIDE.sub(lambda found: _aside(found, style, cited), text)


def _aside(found: re.Match[str], style: Style, cited: list[str]) -> str:
    """Brackets lose the works that they cite, and go altogether if that leaves nothing."""
    if dated := _YEARS_AND_NOTE.fullmatch(found[1]):
        named = _NAMED_BEFORE.search(before(found, 80))
        if not named or _A_TIME.match(named["authors"]):
            return found[0]
        entries = style.bibliography.dated(named["authors"], dated["years"])
        if not entries and _is_a_thing(named["authors"], style):
            return found[0]
        cited += entries
        note = dated["note"] or ""
        return "" if _ONLY_POINTS.fullmatch(note) else f" ({note})"
    inside, authors = _without_works(found[1], style, cited)
    if GAP not in inside and not authors:
        return found[0]
    if kept := [part for part in inside.split(";") if not _ONLY_POINTS.fullmatch(part)]:
        return f" ({';'.join(kept)})"
    if inside.strip(f"{GAP};, ") or not needs_noun(found):
        return ""
    return f" {' and '.join(authors[:2]) or GAP}"


def _without_works(inside: str, style: Style, cited: list[str]) -> tuple[str, list[str]]:
    authors: list[str] = []

    def drop(work: re.Match[str]) -> str:
        entries = style.bibliography.dated(work["authors"], work["years"])
        if not entries and not _looks_like_a_work(work, style):
            return work[0]
        authors.append(work["authors"])
        cited.extend(entries)
        return GAP if work["predicate"] is None else work["authors"]

    if _HAS_YEAR.search(inside):
        inside = _WORK.sub(drop, inside)
    return _EMPTIED.sub(GAP, inside), authors


def _is_a_thing(name: str, style: Style) -> bool:
    """Where works are cited by number, an acronym's year is the year of an event."""
    return style.is_numbered and name.split()[-1][:2].isupper()


def _looks_like_a_work(work: re.Match[str], style: Style) -> bool:
    """Brackets also hold things and times: WMT 2014, March 2020, Spain 2001–2005."""
    authors = work["authors"]
    is_a_model = style.is_numbered and " " in authors and authors.istitle()  # Sprint Timer 2000
    is_a_name = "," in work["comma"] or not (authors[-1].isupper() or is_a_model)
    is_a_period = re.match(r" ?(?:[–-]|to) ?\d", work.string[work.end() :])
    return is_a_name and not (is_a_period or _A_TIME.match(authors) or _is_a_thing(authors, style))
