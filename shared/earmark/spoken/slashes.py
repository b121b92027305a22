"""A slash is "per", "over", "slash" or only a pause."""

import re

_SLASH = re.compile(r"(?<![^\W_])([^\W_]*+)(\)?) ?/ ?(?=(\(?)([^\W_]*))")
_RATES = frozenset(
    "second sec min minute hour h day week month year yr kg mL ml L dL mol km cm capita s d".split()
)
_PER_HUNDRED = re.compile(r"(?:(?<=[a-z]{3}/)10[0,]+|100[, ]?000)\b")
_DERIVATIVE = re.compile(r"d[^\W\d] d[^\W\d]")
# PD-1/PD-L1, ERK1/2, p44/42, TN-R/contactin, ER+/HER2−, phase 1/2
_ENDS_A_NAME = re.compile(
    r"(?:[A-Za-z]{2}-[A-Z]?\d*|[A-Za-z]{2}\d+|[A-Za-z]\d\d+|[A-Za-z\d][+−]"
    r"|\b(?i:phase|stage|grade|type)s? \d)$"
)
_STARTS_A_NAME = re.compile(r"[A-Za-z]-[A-Za-z]{3}")


def say_slashes(text: str) -> str:
    text = text.replace("+/-", "±").replace("+/−", "±")
    return _SLASH.sub(lambda found: f"{found[1]}{found[2]} {_word(found)} ", text)


def _word(found: re.Match[str]) -> str:
    text, (left, closes, opens, right) = found.string, found.groups()
    if (
        (right in _RATES and len(left + right) > 2)
        or (left in _RATES and right.isdecimal())
        or _PER_HUNDRED.match(text, found.end())
    ):
        return "per"
    if _DERIVATIVE.fullmatch(f"{left} {right}"):
        return "by"
    ends_a_name = _ENDS_A_NAME.search(text, max(found.end(1) - 12, 0), found.end(1))
    if ends_a_name or _STARTS_A_NAME.match(text, found.end()):
        return "slash"
    if closes or opens or _is_term(left) or _is_term(right):
        return "slash" if left.isupper() and right.isupper() else "over"
    is_one_name = left[0].isupper() and not left.istitle() and right[0].isupper()
    return "" if left == "and" or is_one_name else ","


def _is_term(word: str) -> bool:
    return len(word) <= 1 or word[0].isdigit() or word == "squared"
