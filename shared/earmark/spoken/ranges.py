"""What a dash beside a number means: a range, a minus sign, or part of a name."""

import re

from earmark.spoken.dates import MONTHS
from earmark.spoken.numbers import NUMBER, number
from earmark.spoken.units import read_unit

_BESIDE_A_NUMBER = re.compile(r"[-–~](?: ?[-−(<≤]?[\d.]|(?<=–))")
_SIGN = re.compile(
    r"""[-–](?:
        (?<![^\s(\[{=<>≤≥≈~,;:].)(?=\.?\d)    # -0.5
      | (?<=[=<>≤≥≈]\ .)\ (?=\.?\d))          # = - 0.5""",
    re.VERBOSE,
)
# LaTeX writes any range with two hyphens, but after a negative number the second is a sign.
_BOTH_NEGATIVE = re.compile(rf"(−{NUMBER}%?)--(?=\.?\d)")
_UNJOINED = number(not_after=r"\w.,–-")
_RANGE = re.compile(
    rf"(?P<low>{_UNJOINED})(?:[skKMBx×%]|°C?|st|nd|rd|th| ?[AaPp][Mm])?"
    rf"(?P<dash> ?(?:–|--?) ?|~)(?=(?P<high>[-−]?{NUMBER})(?![.,]?\d|[-–]\d))"
)
_OTHER_RANGE = re.compile(
    r"""[–-](?:
        (?<=\d[A-Za-z]–)(?=\d?[A-Za-z]\b)                     # 2a–c
      | (?<=\d\).)(?=\(\d) | (?<=\d\)–)(?=\()                 # (3)-(5)
      | (?<=\d–)(?=[A-Za-z]?\d|∞) | (?<=\d.)(?=[<≤]\ ?\d)     # T2–T4, 30–<60
      | (?:(?<=days–)|(?<=weeks–)|(?<=months–))(?=\d))""",
    re.VERBOSE,
)
_NAMED_RANGE = re.compile(r"\b(([A-Z]{2,4})\d+)–(?=\2\d)")
_REPEATED_UNIT = re.compile(rf"(?<![\w.-])({NUMBER})( ?[A-Za-zμ]{{1,3}}) ?[-–] ?(?={NUMBER}\2\b)")
# Typed as mathematics, a range gets a minus sign. A difference is part of a longer formula.
_WITH_MINUS = re.compile(
    rf"(?<![=+−×·/<>≤≥≈] )(?<![^ (\[])(?P<low>{NUMBER}) ?− ?"
    rf"(?=(?P<high>{NUMBER})(?:%|[,;.](?!\d)| [a-z]{{2}}|\)(?:[,;.]| [a-z]{{2}})|$))"
    r"(?![\d.]+ (?:log|ln|exp|sin|cos|is|equals|gives)\b)"
)
_JOINS_NUMBERS = re.compile(r"-(?<=\d-)(?=\d)(?![^{}]*\}|\d+ ?=)")
_OF_VERSIONS = re.compile(r"[Vv]ersion $|(?:[Pp]ackage|[Ss]oftware) versions\b")
_MONTH_RANGE = re.compile(rf"– ?(?={MONTHS})")
_AFTER_A_MONTH = re.compile(rf"\b(?:{MONTHS})(?: \d{{4}})? ?$")
_BOUNDS = re.compile(
    rf"(?P<name>\b(?:CI|CrI|IQR)[\])]?[:,]? ?=? ?[(\[]?)(?P<low>[-−]?{NUMBER})(?P<unit>%?)"
    rf"(?:, |; ?)(?=(?P<high>[-−]?{NUMBER})%?(?:[)\];]|[,.](?! ?\d)|$))"
)


def say_ranges(text: str, range_word: str) -> str:
    to = f" {range_word} "
    if "CI" in text or "IQR" in text or "CrI" in text:
        text = _BOUNDS.sub(lambda found: _bounds(found, to), text)
    if "−" in text:
        text = _WITH_MINUS.sub(lambda found: found["low"] + to if _rises(found) else found[0], text)
    if not _BESIDE_A_NUMBER.search(text):
        return text
    text = _SIGN.sub(_minus, _MONTH_RANGE.sub(lambda found: _months(found, to), text))
    if "--" in text:
        text = _BOTH_NEGATIVE.sub(r"\1–−", text)
    text = _REPEATED_UNIT.sub(lambda found: _measures(found, to), text)
    text = _NAMED_RANGE.sub(rf"\1{to}", text)
    text = _OTHER_RANGE.sub(to, _RANGE.sub(lambda found: _range(found, to), text))
    # Left as a hyphen, 20-1 would be heard as twenty-one.
    return _JOINS_NUMBERS.sub(" dash ", text)


def _minus(sign: re.Match[str]) -> str:
    """After a number, as in "5 -3", the rule for ranges decides."""
    follows_number = sign.string[: sign.start()].removesuffix(" ")[-1:].isdigit()
    return sign[0] if follows_number else "−"


def _value(number: str) -> float:
    return float(number.replace(",", "").replace("−", "-"))


def _rises(found: re.Match[str]) -> bool:
    return _value(found["high"]) > _value(found["low"])


def _bounds(found: re.Match[str], to: str) -> str:
    return f"{found['name']}{found['low']}{found['unit']}{to}" if _rises(found) else found[0]


def _measures(found: re.Match[str], to: str) -> str:
    """10 Hz-50 Hz is a range, but 2ab - 3ab is not."""
    return (
        f"{found[1]}{found[2]}{to}"
        if len(found[2].strip()) > 1 and read_unit(found[2], 0, plural=True)
        else found[0]
    )


def _months(dash: re.Match[str], to: str) -> str:
    follows_month = _AFTER_A_MONTH.search(dash.string, max(dash.start() - 16, 0), dash.start())
    return to if follows_month else dash[0]


def _range(found: re.Match[str], to: str) -> str:
    text, low, high, dash = found.string, found["low"], found["high"], found["dash"]
    start = found[0].removesuffix(dash)
    if "." in low and high.isdecimal() and _OF_VERSIONS.search(text, 0, found.start()):
        return f"{start}-"
    is_negative = text.endswith("−", 0, found.start())
    is_shortened_year = len(low.replace(",", "")) == 4 and len(high) == 2
    rises = _value(high) > _value("-" * is_negative + low) or is_shortened_year
    is_sum = text.startswith(("=", " ="), found.end() + len(high))
    is_difference = not rises and dash == " – " and "=" in text
    if dash in (" -", " –") or is_sum or is_difference:
        return f"{start} −"
    return start + to if rises or "–" in dash else found[0]
