"""Raised citations and footnote marks, told from powers, isotopes and charges."""

import re
import unicodedata

from earmark.spoken.units import read_unit
from earmark_ingest.citations.bibliography import numbers_in
from earmark_ingest.citations.gaps import GAP, before, in_formula
from earmark_ingest.citations.style import Style

_MARK = "[⁰¹²³⁴-⁹^*∗†‡]"
_HINT = re.compile(_MARK)
_RUN = r"[⁰¹²³⁴-⁹]+(?:(?:[⁻,˒–-]|, )[⁰¹²³⁴-⁹]+)*(?![⁺⁻⁰¹²³⁴-⁹])"
_RAISED = re.compile(rf"(?={_MARK})(?:(?:{_RUN}|\^\{{[\d\s,–−*∗†‡§¶\[\]-]+\}})+|[*∗†‡]+(?![\w(]))")
_IN_LATEX = re.compile(r"\$(?:\{\})?\^\{?([\d\s,–*-]+)\}?\$")
_SIGNED = re.compile(r"\^\{[−–-]|.*[−–-]\}$")
_ELEMENT = re.compile(r"[A-Z](?![A-Za-z]{2})")
_LOWERED = re.compile(r"[₀-₉]|_\{")
_NEEDS_OBJECT = re.compile(r"\b(?:in|by|see|of|[Rr]efs?\.) ?$")
_REFERENCE = re.compile(r"\b[Rr]efs?\. ?(?=\0)")
_FORMULA = re.compile(r"[+−^_°]|\b[a-z]\b|\w - \w|\d/\d+\)")
_ENDS_A_PRODUCT = re.compile(r"(?:(?<![\w-])[Α-ω∆]|\bO ?\()[^\W\d]{1,2}$")
_IN_A_SUM = re.compile(r" ?[=+×<>≈/] ?[\w.(]")
_FUNCTIONS = frozenset(["sin", "cos", "tan", "log", "chi", "Chi", "eta", "tau", "sinh", "cosh"])


def drop_raised(text: str, style: Style, cited: list[str]) -> str:
    def drop(found: re.Match[str]) -> str:
        numbers = numbers_in(unicodedata.normalize("NFKC", found[0]))
        if not _is_mark(found, numbers, style) or in_formula(found):
            return found[0]
        if style.is_raised:
            cited.extend(style.bibliography.numbered(numbers))
            if _NEEDS_OBJECT.search(before(found)):
                return GAP
        return " " * found.string[found.end() :][:1].isalpha()

    if not _HINT.search(text):
        return text
    text = _RAISED.sub(drop, _IN_LATEX.sub(r"^{\1}", text))
    return _REFERENCE.sub("", text) if GAP in text else text


def _is_mark(found: re.Match[str], numbers: list[int], style: Style) -> bool:
    lead = before(found)
    if _SIGNED.match(found[0]) or 0 in numbers:
        return False
    if lead.endswith("(") and _LOWERED.match(found.string, found.end()):
        return False
    if len(numbers) == 1 and _ELEMENT.match(found.string, found.end()) and lead[-1:] != ".":
        return False
    if numbers in ([2], [3]) and _IN_A_SUM.match(found.string, found.end()):
        return False
    if word := re.split(r"[\W_]", lead)[-1]:
        return _marks_a_word(word, lead, numbers, style)
    if lead.endswith((")", "]")):
        is_formula = _FORMULA.search(lead, max(lead.rfind("("), lead.rfind("["), 0))
        return not is_formula or len(numbers) > 1 or (style.is_raised and numbers > [3])
    if not lead or lead[-1] in " ([-/":
        return bool(numbers) and not found.string[found.end() :][:1].isalpha()
    return lead[-1] in ".,;:?!%”’\"'\0"


def _marks_a_word(word: str, lead: str, numbers: list[int], style: Style) -> bool:
    if not numbers:
        return len(word) > 2
    if word.isdecimal():
        ends_a_name = style.is_raised and re.search(r"[A-Za-z]-\d+$", lead)
        return bool(re.fullmatch(r"(?:19|20)\d\d", word) or ends_a_name)
    if len(numbers) > 1:
        return len(word) > 1 or style.is_raised
    is_unit = read_unit(word.lstrip("0123456789"), 0, plural=False)
    if word in _FUNCTIONS or (numbers[0] < 4 and is_unit):
        return False
    if numbers[0] < 4 and _ENDS_A_PRODUCT.search(lead):
        return False
    is_a_variable = len(word.lstrip("0123456789")) == 1 or (
        len(word) == 2 and not word.isupper() and word != "al"
    )
    return not is_a_variable or (style.is_raised and numbers[0] > 4)
