"""Digits as words."""

import re
from functools import lru_cache

from num2words import num2words


def number(not_after: str = "") -> str:
    """The pattern of a number that follows none of the characters in the class `not_after`.

    It takes its first character before it looks back, which lets `re` skip to the next digit.
    """
    alone = f"(?<![{not_after}].)" if not_after else ""
    whole = r"(?:\d{0,2}(?:,\d{3})+(?!\d)|\d*)"
    return rf"(?:[0-9.]{alone}(?:(?<=\d){whole}(?:\.\d+)?|(?<=\.)(?<![\w.)].)\d+))"


NUMBER = number()

_NUMBER = re.compile(
    rf"""(?P<figure>{NUMBER})
        (?:(?P<dotted>(?:\.\d+)+) | (?<=0)(?P<plural>['’]?s\b)
          | (?P<ordinal>-?(?:st|nd|rd|th)\b))?""",
    re.VERBOSE,
)
_DECADE = re.compile(r"(?<!\w)(?:1[5-9]|20)?[0-9]0['’]?s")
_LABEL = re.compile(
    r"(?i)\b(?:section|figure|table|equation|theorem|lemma|definition|proposition|corollary"
    r"|version|python)s? \(?(?:\d+\.[\d.]+(?:,| and| to) )*$"
)
_COUNTED = re.compile(r" [a-z-]{2,}[^siu\W]s\b")
_DESCRIBED = re.compile(r" [a-z-]{4,} [a-z-]{2,}[^siu\W]s\b")
_DATED = re.compile(r"(?:\b(?:[Ii]n|[Tt]he|[Ss]ince|until|[A-Z][A-Za-z]+(?:['’]s)?)) $")
_ESTIMATED = re.compile(r"(?:equals|than|approximately|nearly|at least|out of|total of|only) +$")
# Said with no pause, "100 and 50" would be 150, and "20 4-week trials" twenty-four.
_NEXT_NUMBER = re.compile(r" +\d+-[A-Za-z]|(?P<and> and \d\d?(?!,?\d))")
_ROUND = ("hundred", "thousand", "illion")
_CODE = re.compile(r"(?<=[A-Za-z])\d{5,}(?<!000)(?![.,]?\d|s\b|-?th\b)")
"""A catalogue or accession number: A10042."""
_LONGEST_CARDINAL = 15


def say_numbers(text: str) -> str:
    return _NUMBER.sub(_say, text)


def _say(found: re.Match[str]) -> str:
    text, (start, end) = found.string, found.span()
    is_count = end - start < 4 and found.lastgroup == "figure"
    said = cardinal(found[0]) if is_count else _in_words(found)
    after = text[end : end + 1]
    if after.isalpha():
        said += " "
    elif after == " " and (pause := _NEXT_NUMBER.match(text, end)):
        said += "," * (not pause["and"] or said.endswith(_ROUND))
    return f" {said}" if text[start - 1 : start].isalpha() else said


def _in_words(found: re.Match[str]) -> str:
    figure = found["figure"]
    digits = figure.replace(",", "")
    if found["dotted"] or _is_label(found):
        return " point ".join(map(cardinal, found[0].split("."))).lstrip()
    if found["plural"] and _DECADE.match(found.string, found.start()):
        return re.sub("y$", "ie", _words(int(digits), "year")) + "s"
    if found["ordinal"] and digits.isdecimal() and len(digits) <= _LONGEST_CARDINAL:
        return _words(int(digits), "ordinal")
    ending = found[0].removeprefix(figure)
    if _is_year(found):
        said = _words(int(figure), "year")
    else:
        said = (_digit_by_digit if _CODE.match(found.string, found.start()) else cardinal)(figure)
    return said + " " * ending[:1].isalpha() + ending


def _is_label(found: re.Match[str]) -> bool:
    """Section 3.10 comes after 3.9."""
    start = found.start()
    is_dotted = found.lastgroup == "figure" and "." in found[0]
    return is_dotted and bool(_LABEL.search(found.string, max(start - 40, 0), start))


def _is_year(found: re.Match[str]) -> bool:
    if len(found[0]) != 4 or not found[0].isdecimal() or not 1600 <= int(found[0]) <= 2039:
        return False
    before = found.string[max(found.start() - 16, 0) : found.start()]
    if _ESTIMATED.search(before):
        return False
    text, end = found.string, found.end()
    is_counted = _COUNTED.match(text, end) or (found[0] < "1900" and _DESCRIBED.match(text, end))
    return not is_counted or bool(_DATED.search(before))


@lru_cache(maxsize=8192)
def cardinal(number: str) -> str:
    """Decimals are said digit by digit, and so are codes: 007, or more digits than any count."""
    whole, _, decimals = number.replace(",", "").partition(".")
    is_code = len(whole) > (_LONGEST_CARDINAL if "," in number or whole.endswith("000") else 7)
    if is_code or whole.startswith("0") or not whole:
        said = _digit_by_digit(whole)
    else:
        said = _words(int(whole), "cardinal")
    return f"{said} point {_digit_by_digit(decimals)}".lstrip() if decimals else said


def fraction(top: int, bottom: int) -> str:
    if bottom == 2 and top > 1:
        return f"{cardinal(str(top))} halves"
    part = {2: "half", 4: "quarter"}.get(bottom) or _words(bottom, "ordinal")
    return f"{cardinal(str(top))} {part}{'s' * (top > 1)}"


def _digit_by_digit(digits: str) -> str:
    return " ".join(_words(int(digit), "cardinal") for digit in digits)


@lru_cache(maxsize=8192)
def _words(value: int, form: str) -> str:
    # num2words is slow, and most numbers are two that it has already said.
    rest = value % (100 if value < 1000 else 1000)
    if form == "cardinal" and 0 < rest < value:
        return f"{_words(value - rest, form)}{' and' * (rest < 100)} {_words(rest, form)}"
    return str(num2words(value, to=form)).replace(",", "")
