"""Dates, times and the ratios that look like them."""

import re

MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_MONTH_NAMES = MONTHS.split("|")
_MONTH = re.compile(MONTHS)
_COLON = re.compile(r":(?<=[\d ]:) ?\d")
_ISO_DATE = re.compile(r"([12](?<!\w.)[09]\d\d)-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])\b")
_DAY = re.compile(
    rf"\b(?:({MONTHS}) ([0-3]?\d)\b(?![.,:]?\d|%)"
    rf"|(?:the )?([0-3]?\d)(?:st|nd|rd|th)? (?=(?:{MONTHS})\b))"
)
# Nobody can tell which of its numbers is the month.
_SLASHED = re.compile(r"[0-9](?<![\w/.].)\d*(?:/\d+){2,}")
_DURATION = re.compile(r"(?<![\d:])(\d\d?):([0-5]\d):([0-5]\d)(?![\d:])")
_CLOCK = re.compile(r"(?<![\d:])([01]?\d|2[0-3]):([0-5]\d)(?![\d:])( ?[AaPp][Mm]\b| h\b| UTC)?")
_HALF_OF_DAY = re.compile(r" [ap]m\b(?:(?<=[ :(]\d ..)|(?<=[ :(]1[0-2] ..))")
_RATIO = re.compile(r"(?::(?<=\d:)| : (?<=\d : ))(?=\d)(?!\d+[–-]\d+(?:[.,;]|$))")
"""Not a volume and its pages: 218:235–259."""


def say_dates(text: str) -> str:
    if "-" in text:
        text = _ISO_DATE.sub(lambda d: f"{_MONTH_NAMES[int(d[2]) - 1]} {d[3]}, {d[1]}", text)
    if _MONTH.search(text):
        text = _DAY.sub(_day, text)
    if " am" in text or " pm" in text:
        text = _HALF_OF_DAY.sub(lambda found: found[0].upper(), text)
    if "/" in text:
        text = _SLASHED.sub(lambda found: found[0].replace("/", ", "), text)
    if _COLON.search(text):
        text = _RATIO.sub(" to ", _CLOCK.sub(_clock, _DURATION.sub(_duration, text)))
    return text


def _duration(found: re.Match[str]) -> str:
    hours, minutes, seconds = map(int, found.groups())
    is_a_split = hours + minutes + seconds == 100 and hours >= 24
    return found[0] if is_a_split else f"{hours} h {minutes} min {seconds} s"


def _day(found: re.Match[str]) -> str:
    return f"{found[1]} {found[2]}th" if found[1] else f"the {found[3]}th of "


def _clock(found: re.Match[str]) -> str:
    hour, minutes, suffix = found.groups("")
    after_at = found.string.endswith(("at ", "until "), 0, found.start())
    if not (
        suffix or hour.startswith("0") or minutes.startswith("0") or (after_at and hour != "1")
    ):
        return found[0]
    if minutes == "00":
        minutes = "" if "m" in suffix.lower() else "o'clock"
    return f"{int(hour)} {re.sub('^0', 'oh ', minutes)} {suffix.removesuffix('h').upper()}"
