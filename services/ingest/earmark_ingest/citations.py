"""Takes citations and footnote marks out of a sentence, and leaves it grammatical."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from earmark.paper import Kind
from earmark.spoken.latex import FORMULA
from earmark.spoken.quantities import MONTHS
from earmark.spoken.units import read_unit
from earmark_ingest.bibliography import Bibliography, numbers_in

_NUMBERS = r"\d{1,3}(?: ?[,;–—−-]{1,2} ?\d{1,3})*"
_PLACE = r"(?:pp?\.|[Cc]h(?:ap(?:ter)?)?\.?|[Ss]ec(?:t|tion)?\.?|§|Theorem|Thm\.|Lemma|Table|Fig\.)"
_KEY = r"[A-Z][A-Za-z]{1,4}(?:\+|⁺|\^\{\+\})?\d\d[a-z]?"
_SQUARE = (
    rf"\[ ?(?:{_NUMBERS}|{_KEY}(?:, ?{_KEY})*|-?@[^\[\]]{{1,200}})(?:, {_PLACE} ?[\w.–-]+)? ?\]"
)
_BRACKETED = re.compile(
    rf"(?:\b[Rr]efs?\.? ?|\b[Rr]eferences? )?{_SQUARE}(?:(?: ?[,;–-]? ?|,? and ){_SQUARE})*"
    r"|~?\\cite[a-z]*(?:\[[^\]]*\])*\{[^{}]*\}"
)
_ROUND = re.compile(rf"(?<=[^\W\d_][^\W_] |[a-z][.,] |\w\) )\({_NUMBERS}\)")
_RAISED_RUN = r"[⁰¹²³⁴-⁹]+(?:(?:[⁻,˒–-]|, )[⁰¹²³⁴-⁹]+)*(?![⁺⁻⁰¹²³⁴-⁹])"
_RAISED = re.compile(rf"(?:{_RAISED_RUN}|\^\{{[\d\s,–−*∗†‡§¶\[\]-]+\}})+|[*∗†‡]+(?![\w(])")
_TYPESET_MARK = re.compile(r"\$(?:\{\})?\^\{?([\d\s,–*-]+)\}?\$")
_RAISED_AFTER_PROSE = re.compile(r"(?:[a-z]{4}|[a-z)][.,])(?:[¹²³⁴-⁹]|\^\{\d)")

_YEAR = r"(?:(?:1[6-9]|20)\d\d[a-z]?(?:, ?[a-z]\b)*|in press|n\.d\.|forthcoming)"
_YEARS = rf"{_YEAR}(?:[,;/] ?{_YEAR})*(?:(?:, ?{_PLACE}|:|,) ?[\dA-Z][\d.]*(?:[–-]\d+)?)?"
_NAME = r"(?:(?:van|von|de|der|den|del|da|di|du|la|le|ter) |d['’])*[A-ZÀ-ÞĀ-Ž][^\s,;()\[\]\d]*"
_AUTHORS = rf"{_NAME}(?:(?:,? (?:and|&|y|of|for|on) |, | ){_NAME}){{0,9}}(?:,? et\.? al\.?)?"
_WORK = re.compile(
    rf"(?<![\w-])(?P<authors>{_AUTHORS})(?P<comma>,? ?)[(\[]?(?P<years>{_YEARS})\b\.?"
)
_ONLY_YEARS = re.compile(_YEARS)
_HAS_YEAR = re.compile(r"(?:1[6-9]|20)\d\d|in press|n\.d\.|forthcoming")
_ASIDE = re.compile(r" ?[(\[]((?:[^()\[\]]|\([^()]*\)|\[[^\[\]]*\])+)[)\]]")
_NAMED_BEFORE = re.compile(rf"(?P<authors>{_AUTHORS})(?:['’]s?)?,?$")
_NO_AUTHOR = re.compile(
    rf"(?:.* )?(?:{MONTHS}|Spring|Summer|Autumn|Fall|Winter|In|Since|From|Until|Before|After)$"
)
_POINTER = (
    r"(?:see|also|e\. ?g\.?|i\. ?e\.?|eg|cf\.?|for|example|instance|an?|reviews?|reviewed|in|and"
    r"|details|more|overview|survey|among|others|inter|alia|but|as|such|references|therein|etc\.?"
    r"|following|from|by|of|recent|discussion|the|cited|like)"
)
_ONLY_POINTS = re.compile(rf"(?:[\s,;.:\0]|\b{_POINTER}(?![a-z]))*+", re.IGNORECASE)

_GAP = "\0"
_GAPS = re.compile(r" *\0(?:[ ,;]*\0)*")
_NEEDS_OBJECT = re.compile(
    r"(?:\b(?:in|by|of|from|to|with|see|following|follow|as|like|unlike|than|on|and|cf\.|See|In"
    r"|Following|Unlike|Like|e\.g\.,?|see also|See also|for example,|for instance,)) ?$"
)
_OPENS_CLAUSE = re.compile(r"(?:^|^[\w ]{1,20},|\b(?:while|whereas|but|although|that|since)|;) ?$")
_VERB = re.compile(
    r" (?:also |\w+ly )?(?:(\w{2,}ed|\w+[^s\W]s|was|has|is|found|took|gave|built|made)"
    r"|show|use|propose|find|present|introduce|report|describe|study|have|are|were|argue|suggest)\b"
)
_BEFORE_AN_INTERVAL = re.compile(
    r"(?:[=∈⊂⊆×→<>≤≥+−]|\b(?:interval|range|vector|array|list|shape|size|between|within|CI|IQR)"
    r"(?: of| is)?|(?<![\w.’'])[b-zα-ω]) ?$"
)
_BEFORE_A_LABEL = re.compile(
    r"(?i:\b(?:eqs?|eqns?|equations?|formula|steps?|examples?|conditions?|models?|columns?)\.?) $"
)
_WORD_AT_END = re.compile(r"[^\W_]*$")
_RAISED_TO_A_POWER = frozenset(["sin", "cos", "tan", "log", "chi", "Chi", "eta", "tau", "sinh"])


class Bare(NamedTuple):
    text: str
    cited: list[str]
    """The ids of the reference entries that it named."""


class Citations:
    """Knows how one paper cites, since (3) or x² is a citation in some papers and not in others."""

    def __init__(self, passages: Sequence[tuple[str, Kind, str]]) -> None:
        """Takes the id, kind and text of each of the paper's passages."""
        prose = " ".join(text for _, kind, text in passages if kind == "paragraph")
        self._bibliography = Bibliography(
            {name: text for name, kind, text in passages if kind == "reference"}
        )
        square = len(re.findall(r"\[\d", prose))
        dated = len(re.findall(r"[a-z.,] \(?(?:19|20)\d\d[a-z]?[;)]", prose))
        raised = len(_RAISED_AFTER_PROSE.findall(prose))
        rounded = len(re.findall(rf"\((?<=[a-z]{{3}} \(){_NUMBERS}\)[.,;]", prose))
        self._raised = raised >= max(3, square, dated)
        self._rounded = rounded > max(4, square, dated, raised)
        self._dated = dated > max(4, 3 * square)

    def remove(self, sentence: str) -> Bare:
        cited: list[str] = []
        text = sentence.replace(_GAP, "")
        if "$^" in text or "${}^" in text:
            text = _TYPESET_MARK.sub(r"^{\1}", text)
        if "[" in text or "\\cite" in text:
            text = _BRACKETED.sub(lambda found: self._bracketed(found, cited), text)
        if self._rounded and "(" in text:
            text = _ROUND.sub(lambda found: self._round(found, cited), text)
        if not text.isascii() or "^" in text or "*" in text:
            text = _RAISED.sub(lambda found: self._superscript(found, cited), text)
        if ("(" in text or "[" in text) and (_GAP in text or _HAS_YEAR.search(text)):
            text = _ASIDE.sub(lambda found: self._aside(found, cited), text)
        if _GAP in text:
            text = _GAPS.sub(_stand_in, text)
        return Bare(text if text == sentence or re.search(r"\w", text) else "A citation.", cited)

    def _bracketed(self, found: re.Match[str], cited: list[str]) -> str:
        marks, before = found[0], _before(found)
        keys = re.findall(_KEY, marks)
        is_numeric = not keys and "@" not in marks and "\\" not in marks
        numbers = numbers_in(re.sub(rf", {_PLACE}[^\]]*", "", marks)) if is_numeric else []
        if is_numeric and (_in_formula(found) or self._is_interval(numbers, before)):
            return marks
        if keys and not self._bibliography.keyed(keys) and marks.isupper():
            return marks
        cited += self._bibliography.numbered(numbers) + self._bibliography.keyed(keys)
        return _GAP

    def _is_interval(self, numbers: list[int], before: str) -> bool:
        if 0 in numbers or (len(numbers) > 1 and not self._bibliography.could_hold(numbers)):
            return True
        if len(numbers) == 1:
            return bool(re.search(r"(?:[=∈]|(?<![\w.’'])[A-Za-z]|[=∈] )$", before))
        return self._dated or bool(_BEFORE_AN_INTERVAL.search(before))

    def _round(self, found: re.Match[str], cited: list[str]) -> str:
        numbers, before = numbers_in(found[0]), _before(found)
        if 0 in numbers or not self._bibliography.could_hold(numbers):
            return found[0]
        starts_a_list = "(1) " in found.string and "(2) " in found.string and len(numbers) == 1
        if _BEFORE_A_LABEL.search(before) or (starts_a_list and numbers[0] < 7):
            return found[0]
        cited += self._bibliography.numbered(numbers)
        return _GAP

    def _superscript(self, found: re.Match[str], cited: list[str]) -> str:
        numbers = numbers_in(unicodedata.normalize("NFKC", found[0]))
        if not self._is_mark(found, numbers) or _in_formula(found):
            return found[0]
        if self._raised:
            cited += self._bibliography.numbered(numbers)
        needs_object = self._raised and re.search(
            r"\b(?:in|by|see|of|[Rr]efs?\.) ?$", _before(found)
        )
        return _GAP if needs_object else " " * found.string[found.end() :][:1].isalpha()

    def _is_mark(self, found: re.Match[str], numbers: list[int]) -> bool:
        """Whether a raised run is a citation or a footnote's mark, not a power or an isotope."""
        before, after = _before(found), found.string[found.end() : found.end() + 2]
        word = next(_WORD_AT_END.finditer(before))[0]
        if re.match(r"\^\{[−–-]|.*[−–-]\}$", found[0]) or 0 in numbers:
            return False
        if not word:
            return self._is_mark_after_sign(before, after, numbers)
        if not numbers:
            return len(word) > 2
        if word.isdecimal():
            return bool(_HAS_YEAR.fullmatch(word)) or (
                self._raised and before[-len(word) - 1 :][0] == "-"
            )
        if len(numbers) > 1:
            return len(word) > 1 or self._raised
        if word in _RAISED_TO_A_POWER or (numbers[0] < 4 and _is_unit(word)):
            return False
        return len(word) > 2 or word.isupper() * len(word) == 2 or (self._raised and numbers[0] > 4)

    def _is_mark_after_sign(self, before: str, after: str, numbers: list[int]) -> bool:
        if before.endswith((")", "]")):
            inside = before[max(before.rfind("("), before.rfind("["), 0) :]
            is_formula = re.search(r"[+−/^_]|\b[a-z]\b|\w - \w", inside)
            return not is_formula or len(numbers) > 1 or (self._raised and numbers > [3])
        if not before.strip() or before.endswith((" ", "(", "[", "-", "/")):
            return not after[:1].isalpha() and bool(numbers)
        return before[-1] in ".,;:?!%”’\"'\0"

    def _aside(self, found: re.Match[str], cited: list[str]) -> str:
        """Brackets lose the works that they cite, and go altogether if that leaves nothing."""
        inside, before = found[1], _before(found, 80)
        if _ONLY_YEARS.fullmatch(inside):
            named = _NAMED_BEFORE.search(before)
            if not named or _NO_AUTHOR.match(named["authors"]):
                return found[0]
            cited += self._bibliography.dated(named["authors"], inside)
            return ""
        authors: list[str] = []
        if _HAS_YEAR.search(inside):
            inside = _WORK.sub(lambda work: self._work(work, authors, cited), inside)
        if _GAP not in inside:
            return found[0]
        kept = [part for part in inside.split(";") if not _ONLY_POINTS.fullmatch(part)]
        if kept:
            return f" ({';'.join(kept)})"
        is_needed = _NEEDS_OBJECT.search(before) or _is_subject(found)
        is_plain = not inside.strip("\0;, ")
        return f" {' and '.join(authors[:2]) or _GAP}" if is_needed and is_plain else ""

    def _work(self, found: re.Match[str], authors: list[str], cited: list[str]) -> str:
        names = found["authors"]
        entries = self._bibliography.dated(names, found["years"])
        # "(WMT 2014)" and "(March 2020)" name a thing or a time, unless the references say not.
        is_a_name = "," in found["comma"] or not (names.isupper() or names[-1].isupper())
        is_a_span = re.match(r" ?(?:[–-]|to) ?\d", found.string[found.end() :])
        if not entries and (_NO_AUTHOR.match(names) or not is_a_name or is_a_span):
            return found[0]
        authors.append(names)
        cited += entries
        return _GAP


def _before(found: re.Match[str], reach: int = 40) -> str:
    return found.string[max(found.start() - reach, 0) : found.start()]


def _in_formula(found: re.Match[str]) -> bool:
    if "$" not in found.string and "\\" not in found.string:
        return False
    return any(each.start() < found.start() < each.end() for each in FORMULA.finditer(found.string))


def _is_unit(word: str) -> bool:
    return read_unit(word.lstrip("0123456789"), 0, plural=False) is not None


def _is_subject(found: re.Match[str]) -> bool:
    before = found.string[: found.start()]
    if not before:
        return bool(re.match(r" [a-z]", found.string[found.end() :]))
    return bool(_OPENS_CLAUSE.search(before) and _VERB.match(found.string, found.end()))


def _stand_in(gap: re.Match[str]) -> str:
    """Where a citation was a noun of its sentence, something must take its place."""
    if _is_subject(gap):
        verb = _VERB.match(gap.string, gap.end())
        noun = "earlier work" if verb and verb[1] else "other authors"
        return f" {noun}" if gap.start() else noun.capitalize()
    if _NEEDS_OBJECT.search(_before(gap)):
        return " earlier work"
    return " " * gap.string[gap.end() :][:1].isalnum()
