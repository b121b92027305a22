"""Citations by number or key, in brackets on the line: [3, 7], [Gro96], (4–6)."""

import re

from earmark_ingest.citations.bibliography import numbers_in
from earmark_ingest.citations.gaps import GAP, before, in_formula
from earmark_ingest.citations.style import NUMBERS, PLACE, Style

_KEY = r"[A-Z][A-Za-z]{1,4}(?:\+|⁺|\^\{\+\})?\d\d[a-z]?"
_PANDOC = r"-?@[^\[\]=]{1,200}"
_ONE = rf"\[ ?(?:{NUMBERS}|{_KEY}(?:, ?{_KEY})*|{_PANDOC})(?:, {PLACE} ?[\w.–-]+)? ?\]"
_SQUARE = re.compile(
    rf"(?=[\[Rr~\\])(?:(?:\b[Rr]ef(?:s?\.?|erences?) ?)?{_ONE}(?:(?: ?[,;–-]? ?|,? and ){_ONE})*"
    r"|~?\\cite[a-z]*(?:\[[^\]]*\])*\{[^{}]*\})"
)
_ROUND = re.compile(rf"\((?<=[\w.,)\]%’”] .){NUMBERS}\)")
_IN_TEXT_KEY = re.compile(r"(?<![^\s(])@([A-Za-z]{2,})[_:-]?(?:19|20)\d\d\w*")
_BEFORE_AN_INDEX = re.compile(r"(?:[=∈] ?|(?<![\w.’'])[A-Za-z])$")
_BEFORE_AN_INTERVAL = re.compile(
    r"""(?:[⊂⊆×→<>≤≥+−]|\b(?:between|CI|IQR)
        |\b(?:interval|range|vector|array|list|shape|size)\ (?:of|is)
        |\b(?:the|an?)\ (?:interval|range|vector|array|list)
        |\b(?:lies?|values?|scaled|normali[sz]ed|bounded)\ (?:within|in|to))\ ?$""",
    re.VERBOSE,
)
_ARTICLE = re.compile(r"\b(?:[Tt]he|an?) $")
_BEFORE_A_LABEL = re.compile(
    r"(?i)(?:\b(?:eqn?s?|equations?|formula|steps?|examples?|conditions?|columns?)\.?|\b\d+\.\d+) $"
)
_BEFORE_AN_EQUATION = re.compile(
    r"""\b(?:in|into|from|of|by|to|with|using|see|between|then|substituting|comparing|combining
        |(?:satisf|solv|minimi[sz]|maximi[sz]|violat|appl[yi]|rewrit)\w*
        |(?P<noun>model|form|problem|program|constraint|expression|objective|identity
            |requirement|bound|system|relation|distribution|function)s?)\ $""",
    re.VERBOSE | re.IGNORECASE,
)
_EQUATION = re.compile(r"\((\d{1,2})(?:\.\d{1,2})?[a-z]?\)")


def drop_square(text: str, style: Style, cited: list[str]) -> str:
    def drop(found: re.Match[str]) -> str:
        marks, keys = found[0], re.findall(_KEY, found[0])
        if keys or "@" in marks or "\\" in marks:
            entries = style.bibliography.keyed(keys)
            cited.extend(entries)
            return marks if keys and marks.isupper() and not entries else GAP
        numbers = numbers_in(re.sub(rf", {PLACE}[^\]]*", "", marks))
        is_code = re.search(r"\[0\d", marks)
        if is_code or in_formula(found) or _is_mathematics(numbers, before(found), style):
            return marks
        cited.extend(style.bibliography.numbered(numbers))
        return GAP

    text = _SQUARE.sub(drop, text) if "[" in text or "\\cite" in text else text
    return _IN_TEXT_KEY.sub(lambda key: key[1].capitalize(), text) if "@" in text else text


def drop_round(text: str, style: Style, cited: list[str]) -> str:
    def drop(found: re.Match[str]) -> str:
        numbers = numbers_in(found[0])
        if 0 in numbers or not style.bibliography.could_hold(numbers):
            return found[0]
        if _BEFORE_A_LABEL.search(before(found)) or (_has_a_list(text) and numbers[-1] < 7):
            return found[0]
        cited.extend(style.bibliography.numbered(numbers))
        return GAP

    return _ROUND.sub(drop, text) if style.is_round else text


def name_equations(text: str, style: Style) -> str:
    """Where a paper has equations, "it follows from (2)" speaks of one."""

    def name(found: re.Match[str]) -> str:
        lead = _BEFORE_AN_EQUATION.search(before(found))
        if not lead or int(found[1]) > style.equations or _has_a_list(text):
            return found[0]
        plural = "s" * text.startswith((" and (", "–(", "-("), found.end())
        return f"{'in ' * bool(lead['noun'])}equation{plural} {found[0]}"

    return _EQUATION.sub(name, text) if style.equations and "(" in text else text


def _is_mathematics(numbers: list[int], lead: str, style: Style) -> bool:
    if 0 in numbers or _BEFORE_AN_INDEX.search(lead):
        return True
    is_beyond_the_list = not style.bibliography.could_hold(numbers)
    if len(numbers) == 1:
        # A crystal has a [110] direction.
        return bool(_ARTICLE.search(lead)) or (is_beyond_the_list and style.is_raised)
    return is_beyond_the_list or style.is_dated or bool(_BEFORE_AN_INTERVAL.search(lead))


def _has_a_list(text: str) -> bool:
    return "(1) " in text and "(2) " in text and "(1) and (2)" not in text
