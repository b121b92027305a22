"""What stands around a number: money, units and fractions."""

import re

from earmark.spoken.dates import say_dates
from earmark.spoken.numbers import NUMBER, fraction, number
from earmark.spoken.ranges import say_ranges
from earmark.spoken.units import UNIT_AHEAD, read_unit

_CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound", "₹": "rupee", "¥": "yen", "₩": "won"}
_SMALL_CHANGE = {"dollar": "cents", "euro": "cents", "pound": "pence"}
_SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion", "t": "trillion"}
_SCALE = r"(?: (?:thousand|million|billion|trillion|lakh|crore)\b|[kKmMbBT]\b| ?bn\b)"

_DIGIT = re.compile("[0-9]")
_CURRENCY = re.compile(f"[{''.join(_CURRENCIES)}]")
_MONEY = re.compile(
    rf"(?P<country>\bUS ?)?(?P<sign>[$€£₹¥₩]) ?(?P<amount>{NUMBER})(?P<scale>{_SCALE})?"
    rf"(?:(?:[-–](?P=sign)?| [-–] (?P=sign))(?P<upto>{NUMBER})(?P<upto_scale>{_SCALE})?)?"
    r"(?P<code> USD\b)?(?P<rate>/[A-Za-z]+)?"
)
_E_HINT = re.compile(r"[0-9][eE]")
_E_NOTATION = re.compile(r"(?<![\w.])(\d+(?:\.\d+)?)(?:e\+?|E\+|[eE]([-−]))0?(\d{1,2})\b")
_SPACED_THOUSANDS = re.compile(r"[1-9](?<![\w.,].)(?<!\d .)\d{0,2}(?: \d{3})+\b(?!\.\d| \d|-|%)")
_FOREIGN_THOUSANDS = re.compile(r"(?<![\d.])\d{1,3}(?:(?:\.\d{3})+\.|(?:['’]\d{3})*['’])000\b")
_COMMA_IN_NUMBER = re.compile(r",\d")
_LAKHS = re.compile(r"[1-9](?<![\d,].)\d?(?:,\d\d){1,3},\d00(?![\d,]\d)")
_DECIMAL_COMMA = re.compile(
    r",(?<=\d,)(?=\d\d? ?%)|,(?<=[ =<>]0,)(?=\d{2,3}\b(?!,\d))"
    r"|,(?<=[ (]\d,)(?=\d\d? ?(?:[mk]g|m[Llm]|cm|°C)\b)"
)
_SPACED_COMMA = re.compile(r", (?<=\d, )(?=000\b)")
_CONFIDENCE = re.compile(r"% ?CI\b")
_STRAND_END = re.compile(r"['’](?<=[ (,][235].)(?=-[A-Za-z]| ?(?:end|UTR|term|[ACGTU]{4}))")
_SEASON = re.compile(r"/(?<=\b(?:19|20)\d\d/)(?=(?:19|20)?\d\d\b)")
_FRACTION = re.compile(
    r"(?<![\w./])(?<!\^\{)(?<!\{−)(?<!phase )(?<!stage )(?<!grade )(?<!type )"
    r"(\d+ )?([1-9])/([2-9]|10)(?:th|rd)?(?![\w/^]|\.\d)",
    re.IGNORECASE,
)
_SHARE = re.compile(
    r"(?<![\w./−+×=-])(?<![−+×=] )(?<!hase )(?<!tage )(?<!rade )"
    r"(\d{1,5})/(\d{1,5})(?= [A-Za-z(]|\)|, )"
)
_ALONE = number(not_after=r"\w.")
_MEASURED = re.compile(
    rf"(?P<number>{_ALONE})(?![0-9])(?:\^\{{[^{{}}]*\}})?+(?: [mb]illion)?+"
    rf"(?P<hyphen>-(?=[a-zμ]))?+(?={UNIT_AHEAD})"
)
_RATE = re.compile(
    r"(?<![\w/])[a-zμ][A-Za-z]{1,3}(?:/[A-Za-zμ]{1,4}(?:\^\{[23]\})?|(?<=m)\^\{[23]\})+(?!\w)"
)
_PER_UNIT = re.compile(
    r"/(?<=[A-Za-z]{3}/)(?:[μmd][Ll]|[km]?g|[ck]m|min|[kM]J|kcal|kWh)\b(?![\^/])"
)
_ABBREVIATED_COUNT = re.compile(
    r"[0-9](?:k\b| ?bn\b|[KMB](?=(?: [a-z-]{4,})? [a-z-]+s\b)"
    r"(?!(?: \w+)? (?:shows|is|was|has|as)\b))"
)
_BEFORE_A_TEMPERATURE = ("at ", "below ", "above ", "T = ", "T=")
_AFTER_AN_ARTICLE = re.compile(r"(?<=\ba )|(?<=\ban )|(?<=^A )|(?<=^An )")
_BEFORE_A_DURATION = re.compile(r"\b(?:for|every|after|within|lasted|lasting|took|aged?) $")
_DURATION = re.compile(r"[\d.]+(?:h|(?<=\d\d)(?<!\d{4})s| [dy])\b")
_SHORT_DURATIONS = {"s": "second", "h": "hour", "d": "day", "y": "year"}
_COMPASS = re.compile(r"°(?<=\d°) ?([NSEW])\b")
_POINTS = {"N": "north", "S": "south", "E": "east", "W": "west"}
# These are settled before scripts become plain digits, or v₄x₄ and w₁·2 would look like them.
_TYPED_TIMES = re.compile(
    r"[xX](?:(?<=\d.)|(?<=\d .)|(?<=[\d ][cmnμ]m .)(?= \d))(?:(?<=x)(?= ?\d| ?g\b)|(?= ?10\^))"
)
_RAISED_POINT = re.compile(r"·(?<=\d·)(?=\d)(?!10\^)")
_LABEL = re.compile(
    r"(?:[Ff]igure|[Tt]able|[Ss]ection|[Ee]quation|[Pp]anel)s? (?:\w+(?:,| and) )*$"
)


def say_quantities(text: str, range_word: str) -> str:
    if "⊙" in text:
        text = re.sub(r"M(?:⊙|_\{⊙\})", " solar masses", text)
    if not _DIGIT.search(text):
        return _lone_units(say_ranges(text, range_word) if "–" in text else text)
    text = _usual_digits(text)
    text = _STRAND_END.sub("′", text) if "'" in text or "’" in text else text
    text = text.replace("mm Hg", "mmHg").replace("% v ", "% versus ")
    if _CURRENCY.search(text):
        text = _MONEY.sub(lambda found: _money(found, range_word), text)
    text = say_dates(text)
    text = _SEASON.sub("–", text) if "/" in text else text
    if _E_HINT.search(text):
        text = _E_NOTATION.sub(lambda e: f"{e[1]} × 10^{{{'−' if e[2] else ''}{e[3]}}}", text)
    text = say_ranges(text, range_word)
    if "CI" in text:
        text = _CONFIDENCE.sub("% confidence interval", text)
    if "°" in text:
        text = _COMPASS.sub(lambda found: f"° {_POINTS[found[1]]}", text)
    text = _ABBREVIATED_COUNT.sub(_count, _lone_units(_units(text)))
    return _SHARE.sub(_share, _FRACTION.sub(_fraction, text)) if "/" in text else text


def _usual_digits(text: str) -> str:
    """25 000, 5,00,000 and 3,5 % are written as most papers write them."""
    text = _SPACED_THOUSANDS.sub(_grouped, text)
    if "000" in text:
        text = _FOREIGN_THOUSANDS.sub(lambda found: re.sub(r"\D", ",", found[0]), text)
    if _COMMA_IN_NUMBER.search(text):
        text = _LAKHS.sub(lambda found: f"{int(found[0].replace(',', '')):,}", text)
        text = _DECIMAL_COMMA.sub(".", text)
    if ", 000" in text:
        text = _SPACED_COMMA.sub(",", text)
    if "·" in text:
        text = _RAISED_POINT.sub(".", text)
    if "x" in text or "X" in text:
        text = _TYPED_TIMES.sub("×", text)
    return text.replace("Rs. ", "₹")


def _grouped(found: re.Match[str]) -> str:
    return found[0] if _follows_label(found) else found[0].replace(" ", ",")


def _money(found: re.Match[str], range_word: str) -> str:
    amount = _amount(found["amount"], found["scale"])
    if found["upto"]:
        amount += f" {range_word} {_amount(found['upto'], found['upto_scale'])}"
    name = _CURRENCIES[found["sign"]]
    plural = "s" * (amount != "1" and name not in ("yen", "won"))
    said = f"{amount} {'US ' * bool(found['country'] or found['code'])}{name}{plural}"
    if name in _SMALL_CHANGE and (price := re.fullmatch(r"([\d,]*)\.(\d\d)", amount)):
        whole, change = price[1].lstrip("0"), f"{int(price[2])} {_SMALL_CHANGE[name]}"
        said = f"{whole} {name}{'s' * (whole != '1')} {change}" if whole else change
        said = re.sub(r"\b1 pence", "1 penny", re.sub(r"\b(1 cent)s", r"\1", said))
    if rate := found["rate"]:
        unit = read_unit(rate, 0, plural=False)
        said += f" {unit[0]}" if unit else f" per {rate[1:]}"
    return f" {said}"


def _amount(digits: str, scale: str | None) -> str:
    scale = (scale or "").strip().lower()
    return f"{_as_count(digits.removesuffix('.00'))} {_SCALES.get(scale, scale)}".strip()


def _as_count(digits: str) -> str:
    """With a comma, so that 1984 is not taken for a year."""
    return f"{digits[0]},{digits[1:]}" if len(digits) == 4 and digits.isdecimal() else digits


def _units(text: str) -> str:
    parts, done = [], 0
    for found in _MEASURED.finditer(text):
        unit = found.start() >= done and _unit_after(found)
        if not unit:
            continue
        amount = _as_count(found["number"]) + text[found.end("number") : found.end()].rstrip("-")
        parts += [text[done : found.start()], f"{amount} {unit[0]}"]
        done = unit[1]
    return "".join([*parts, text[done:]])


def _unit_after(measured: re.Match[str]) -> tuple[str, int] | None:
    text, (start, end) = measured.string, measured.span()
    describes = measured["hyphen"] or _AFTER_AN_ARTICLE.match(text, start)
    plural = measured[0] != "1" and not describes
    duration = _DURATION.match(text, start)
    if duration and _BEFORE_A_DURATION.search(text, max(start - 10, 0), start):
        return _SHORT_DURATIONS[duration[0][-1]] + "s" * plural, duration.end()
    unit = read_unit(text, end, plural=plural)
    return None if not unit or _is_no_unit(measured, text[end : unit[1]]) else unit


def _lone_units(text: str) -> str:
    """With no number before it, only a rate such as mg/dL is sure to be a unit."""
    if "/" not in text and "m^" not in text:
        return text
    return _PER_UNIT.sub(_per_unit, _RATE.sub(_rate, text))


def _per_unit(found: re.Match[str]) -> str:
    unit = read_unit(found[0], 0, plural=False)
    return f" {unit[0]}" if unit else found[0]


def _rate(found: re.Match[str]) -> str:
    unit = read_unit(found[0], 0, plural=True)
    return unit[0] if unit and unit[1] == len(found[0]) else found[0]


def _is_no_unit(measured: re.Match[str], symbol: str) -> bool:
    """One letter against a number is as often a panel, a variable or a decade: 2g, 1/d, 1990s."""
    if symbol in ("pm", " pm"):
        return measured["number"].isdecimal() and int(measured["number"]) <= 12
    if len(symbol) == 1 and symbol.isalpha() and not measured["hyphen"]:
        return not ("." in measured["number"] and symbol in "sghV") and not (
            symbol == "h" and len(measured["number"]) > 1
        )
    if len(symbol) == 2 and symbol[0] == "/":
        return len(measured[0]) == 1
    return len(symbol) == 2 and _follows_label(measured)


def _follows_label(found: re.Match[str]) -> bool:
    return bool(_LABEL.search(found.string, max(found.start() - 40, 0), found.start()))


def _count(found: re.Match[str]) -> str:
    digit, scale = found[0][0], found[0][1:]
    lead = found.string[max(found.start() - 39, 0) : found.start()]
    before = lead.rstrip("0123456789.")
    is_label = _LABEL.search(before) or before[-1:].isalpha()
    has_power = found.string.startswith("^", found.end())
    in_formula = has_power or (scale == "k" and not lead[-1:].isdigit())
    if is_label or in_formula or (scale == "K" and before.endswith(_BEFORE_A_TEMPERATURE)):
        return found[0]
    return f"{digit} {_SCALES[scale.strip().lower()]}"


def _fraction(found: re.Match[str]) -> str:
    top, bottom = int(found[2]), int(found[3])
    if top >= bottom or (top > 1 and bottom > 4):
        return found[0]
    whole = f"{found[1]}and " if found[1] else ""
    return whole + fraction(top, bottom).replace("one", "a" if whole and bottom != 8 else "one")


def _share(found: re.Match[str]) -> str:
    part, whole = int(found[1]), int(found[2])
    if found.string.startswith((" split", " ratio"), found.end()):
        return f"{part} to {whole}"
    is_a_split = part + whole == 100
    return f"{part} out of {whole}" if 1 < part <= whole and not is_a_split else found[0]
