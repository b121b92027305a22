"""Digits as words."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from num2words import num2words

NUMBER = r"(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.)])\.\d+)"

_DIGITS = re.compile(r"\d\d*")
_NUMBER = re.compile(
    rf"""(?P<dotted>\d+(?:\.\d+){{2,}})
        |(?P<decade>(?<!\w)(?:1[5-9]|20)?[0-9]0)['’]?s\b
        |(?P<ordinal>\d{{1,3}}(?:,\d{{3}}){{0,3}}|\d{{4,9}})-?(?:st|nd|rd|th)\b
        |{NUMBER}""",
    re.VERBOSE,
)
_COUNTED = re.compile(r" [a-z]{2,}[^siu\W]s\b")
_DATED = re.compile(r"(?:\b(?:[Ii]n|[Tt]he|[Ss]ince|until|[A-Z][A-Za-z]+)) $")
_ESTIMATED = re.compile(r"(?:equals|than|approximately|nearly|at least|out of|total of|only) +$")
# Said with no pause, "100 and 50" would be 150, and "20 4-week trials" twenty-four.
_ROUND = re.compile(r"(?:hundred|thousand|illion)$")
_AND_MORE = re.compile(r" and \d\d?(?!,?\d)")
_COMPOUND = re.compile(r" +\d+-[A-Za-z]")
_CODE = re.compile(r"(?<=[A-Za-z])\d{5,}(?<!000)(?![.,]?\d|s\b|-?th\b)")
"""A catalogue or accession number: A10042."""
_LONGEST_CARDINAL = 15


def say_numbers(text: str) -> str:
    return replace_numbers(_NUMBER, _say, text)


def replace_numbers(
    pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str], text: str
) -> str:
    """`pattern.sub`, for a pattern that starts with a number."""
    parts, done = [], 0
    for found in at_numbers(pattern, text):
        parts += [text[done : found.start()], replace(found)]
        done = found.end()
    return "".join([*parts, text[done:]])


def at_numbers(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """`finditer` for a pattern that starts with a number: far faster than trying every place."""
    at = 0
    while digit := _DIGITS.search(text, at):
        start = digit.start()
        has_point = start > at and text[start - 1] == "."
        found = (has_point and pattern.match(text, start - 1)) or pattern.match(text, start)
        at = (found or digit).end()
        if found:
            yield found


def _say(found: re.Match[str]) -> str:
    text, (start, end) = found.string, found.span()
    if found["dotted"]:
        said = " point ".join(map(cardinal, found["dotted"].split(".")))
    elif found["decade"]:
        said = re.sub("y$", "ie", _words(int(found["decade"]), "year")) + "s"
    elif found["ordinal"]:
        said = _words(int(found["ordinal"].replace(",", "")), "ordinal")
    elif _is_year(found):
        said = _words(int(found[0]), "year")
    elif _CODE.match(text, start):
        said = _digit_by_digit(found[0])
    else:
        said = cardinal(found[0])
    if _COMPOUND.match(text, end) or (_ROUND.search(said) and _AND_MORE.match(text, end)):
        said += ","
    before = text[start - 1 : start]
    return f"{' ' * before.isalpha()}{said}{' ' * text[end : end + 1].isalpha()}"


def _is_year(found: re.Match[str]) -> bool:
    if len(found[0]) != 4 or not found[0].isdecimal() or not 1600 <= int(found[0]) <= 2039:
        return False
    before = found.string[max(found.start() - 16, 0) : found.start()]
    if _ESTIMATED.search(before):
        return False
    return not _COUNTED.match(found.string, found.end()) or bool(_DATED.search(before))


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
    part = {2: "half", 4: "quarter"}.get(bottom) or _words(bottom, "ordinal")
    return f"{cardinal(str(top))} {part}{'s' * (top > 1)}"


def _digit_by_digit(digits: str) -> str:
    return " ".join(_words(int(digit), "cardinal") for digit in digits)


@lru_cache(maxsize=8192)
def _words(value: int, form: str) -> str:
    return str(num2words(value, to=form)).replace(",", "")
