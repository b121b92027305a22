"""The names of units, alone and combined: mg/kg, m s⁻², cm³."""

import re

_PREFIXES = {
    "f": "femto", "p": "pico", "n": "nano", "μ": "micro", "u": "micro", "m": "milli", "c": "centi",
    "d": "deci", "h": "hecto", "k": "kilo", "K": "kilo", "M": "mega", "G": "giga", "T": "tera",
    "P": "peta",
}  # fmt: skip
# Each symbol, its name, and the prefixes that it is found with. "_" is no prefix.
_METRIC = """m meter _fpnμumck; g gram _pnμumk; s second _fpnμm; L liter _nμumd; l liter μumd;
    mol mole _pnμum; M molar pnμum; Hz hertz _mkMGT; V volt _μmkKM; W watt _μmkMGT; A amp pnμumk;
    J joule _pmkMG; Pa pascal _hkMG; eV electronvolt _mkMGTP; K kelvin _m; N newton pnmk;
    Ω ohm _kM; F farad pnμ; T tesla μm; Wh watt-hour _kMGT; Da dalton _k; Gy gray _mc;
    Sv sievert _μm; Bq becquerel _kM; cal calorie _k; B byte kKMGTP; pc parsec _kMG; bar bar _m;
    Eq equivalent m; bps bit-per-second _kKMG; rad radian _m; t tonne MG; Ah amp-hour _m;
    Ci curie _μm; U unit _m"""
_OTHERS = """h hour; hr hour; hrs hour; min minute; mins minute; sec second; secs second;
    msec millisecond; wk week; mo month; yr year; yrs year; Myr million years; Gyr billion years;
    °C degree Celsius; °F degree Fahrenheit; ° degree; Å angstrom; dB decibel; ha hectare;
    mmHg millimeter of mercury; ppm part per million; ppb part per billion; bp base pair;
    kb kilobase; rpm revolution per minute; bpm beat per minute; fps frame per second;
    mph mile per hour; lb pound; lbs pound; oz ounce; ft foot; atm atmosphere; px pixel;
    IU international unit; GiB gibibyte; MiB mebibyte; mcg microgram; pb picobarn; fb femtobarn;
    KG kilogram; Kg kilogram; Km kilometer; mbps megabit per second; cc cubic centimeter"""
_ONLY_AFTER_ANOTHER = {
    "d": "day", "y": "year", "l": "liter", "c": "c", "sr": "steradian", "M": "molar",
    **{word: word for word in "second minute hour day week month year well cell mouse".split()},
}  # fmt: skip
_SAME_IN_PLURAL = ("hertz", "molar", "kelvin", "tesla", "bar", "gray", "years")


def _names() -> dict[str, tuple[str, str]]:
    names = {}
    for symbol, name, prefixes in map(str.split, _METRIC.split(";")):
        for prefix in prefixes:
            names[prefix.strip("_") + symbol] = _PREFIXES.get(prefix, "") + name.replace("-p", " p")
    names.update(re.findall(r"(\S+) ([^;]+);?", _OTHERS))
    names.update(_ONLY_AFTER_ANOTHER)
    return {symbol: (name.replace("per-", "per "), _plural(name)) for symbol, name in names.items()}


def _plural(name: str) -> str:
    if name.endswith(_SAME_IN_PLURAL):
        return name
    if name == "foot":
        return "feet"
    return re.sub(
        r"(?= per| of| Celsius| Fahrenheit|$)", "s", name.replace("per-", "per "), count=1
    )


_NAMES = _names()
_FIRST = _NAMES.keys() - _ONLY_AFTER_ANOTHER.keys()
# Elsewhere Mb may be megabases, and M a million.
_IN_CONTEXT = re.compile(
    r" ?([kKMG])b/s\b| M(?=(?: of)? (?:[A-Z][A-Za-z]*[A-Z]|Tris|[a-z]{4,}(?<!s)\b))"
)
_NEWTONS = re.compile(r" ?N(?=/(?:[cm]?m|kg)\b)")
_FACTOR = re.compile(
    r"(?P<join> ?/ ?| ?· ?| |)(?P<symbol>° ?[CF]\b|°|[A-Za-zμΩÅ]+)"
    r"(?:\^\{(?P<power>[-−–]?[1-4])\}|(?P<typed>(?<=m)[23]|[-−][1-3](?![.,]\d))\b)?"
    r"(?![\w^]|['’]\w)"
)
UNIT_AHEAD = r" ?(?:[/·°]|[A-Za-zμΩÅ]{1,4}(?![A-Za-z])|[a-z]++\^)"
"""Matches wherever `read_unit` could, and costs far less. No symbol has over four letters."""


def read_unit(text: str, at: int, *, plural: bool) -> tuple[str, int] | None:
    """The name of the unit that starts at `at`, and where it ends."""
    if found := _IN_CONTEXT.match(text, at):
        return (f"{_PREFIXES[found[1]]}bits per second" if found[1] else "molar"), found.end()
    words: list[str] = []
    if found := _NEWTONS.match(text, at):
        words, at = ["newton" + "s" * plural], found.end()
    while found := _FACTOR.match(text, at):
        symbol = found["symbol"].replace(" ", "")
        power, end = found["power"] or found["typed"] or "1", found.end()
        if power[0] == "-" and found["typed"] and not words:  # "30 min-1 h" is a range.
            power, end = "1", found.end("symbol")
        divides = "/" in found["join"] or len(power) > 1
        if symbol not in (_NAMES if words or divides else _FIRST):
            break
        if words and found["join"] == " " and power == "1":
            break
        name = _NAMES[symbol][plural and not words and not divides]
        words.append("per " * divides + _raised(name, power[-1]))
        at = end
    return (" ".join(words), at) if words else None


def _raised(name: str, power: str) -> str:
    if power in "23" and "meter" in name:
        return f"{'square' if power == '2' else 'cubic'} {name}"
    return name + {"1": "", "2": " squared", "3": " cubed", "4": " to the fourth"}[power]
