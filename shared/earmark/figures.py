"""The figures in a text, as values: "100K", "100,000" and "a hundred thousand" are one figure."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from earmark.languages import LANGUAGES, Lang
from earmark.languages.language import NumberWords
from earmark.number_words import Form, numbers_in_words


@dataclass(frozen=True)
class Figure:
    value: Decimal
    """Signed, with its scale or power of ten. A percentage keeps its printed value: 30% is 30."""
    start: int
    end: int
    form: Form = "digits"
    """`name` is the 100 of P100. `article` is a lone "one", which mostly counts nothing."""
    percent: bool = False
    also: tuple[Decimal, ...] = ()
    """Less likely readings: "27 858" may be two cells of a table."""

    @property
    def is_amount(self) -> bool:
        return self.form in ("digits", "words")


_DIGITS = re.compile(
    r"""(?P<dotted>[0-9]+(?:\.[0-9]+){2,})
    | (?P<grouped>[1-9][0-9]{0,2}(?:(?:,[0-9]{2})*(?:(?:,|\{,\})[0-9]{3})+
        | (?:[\ \u00a0\u2009\u202f][0-9]{3})+)(?![0-9])(?:\.[0-9]+)?)
    | (?P<comma>(?<![0-9],)[0-9]+,[0-9]+(?![0-9]|[.,][0-9]))
    | (?P<plain>(?:[0-9]+(?:[.·](?!10[⁻⁰-⁹¹²³^])[0-9]+)?|(?<![\w.)\]])\.[0-9]+)
        (?:[eE][-−+]?[0-9]{1,2}(?![\w.][0-9]))?)
    | (?P<vulgar>[¼-¾⅐-⅞])""",
    re.VERBOSE,
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺−–", "0123456789-+--")
_EXPONENT = re.compile(
    r"([⁻⁺]?[⁰¹²³⁴-⁹]{1,3})|\s?\^\s?(?:[{(]\s?([-−–+]?[0-9]{1,3})\s?[})]|([-−–+]?[0-9]{1,3}))"
)
_TO_THE = re.compile(r" (?:raised )?(?:to the|ki) (?:power (?:of )?)?")
_TIMES = re.compile(r"\s*(?:[×x·⋅∗*]|\\times|\\cdot|times)\s*")
_MINUS = re.compile(r"(?:(?<![\w%)\]])(?<![0-9%] )[-−–]|(?<![0-9] )\b(?:minus|negative) )$")
_SUFFIX = re.compile(r"( ?)(k|K|M|B|bn|mn|m)(?![\w/⁻²³])")
_SUFFIXES = {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9}
_NEXT_WORD = re.compile(r"[\s-]([A-Za-z]+)")
_PERCENT = re.compile(r"\s?\\?%|[ -](?:per ?cent(?:age)?|pratishat|feesadi|fisadi)\b", re.I)
_RANGE = re.compile(r"\s?[-–—]\s?|,? (?:to|and|or|se|ya|aur) ")


def figures_in(text: str, lang: Lang = "en") -> list[Figure]:
    """Every figure, in digits or in words, in the order of the text."""
    known = LANGUAGES[lang].numbers
    in_digits = [_scaled(figure, text, known) for figure in _in_digits(text)]
    taken = {figure.end for figure in in_digits}
    in_words = [
        Figure(*number) for number in numbers_in_words(text, known) if number.end not in taken
    ]
    in_order = sorted([*in_digits, *in_words], key=lambda figure: figure.start)
    signed = [_signed(figure, text) for figure in in_order]
    marked = [_with_percent(figure, text) for figure in _with_powers(signed, text)]
    return _sharing_units(marked, text, known)


def _in_digits(text: str) -> Iterator[Figure]:
    read_to = 0
    for match in _DIGITS.finditer(text):
        start, end = match.span()
        if start < read_to:
            continue
        value, *also = _readings(match)
        before = text[max(start - 2, 0) : start]
        in_name = re.search(r"(?:[A-Za-z_^]|[_^]\{)$", before) and not re.match(r"[0-9]x", before)
        form: Form = "name" if in_name or match["dotted"] else "digits"
        figure = Figure(value, start, end, form, also=tuple(also))
        if value in (2, 10) and (raised := _EXPONENT.match(text, end)):
            exponent = int(raised[raised.lastindex or 0].translate(_RAISED))
            figure = replace(figure, value=value**exponent, end=raised.end())
        read_to = figure.end
        yield figure


def _readings(match: re.Match[str]) -> list[Decimal]:
    printed = match[0]
    if match["dotted"]:
        return [Decimal(".".join(printed.split(".")[:2]))]
    if match["grouped"]:
        cells = printed.split(" ") if " " in printed else []
        return [Decimal(re.sub(r"[^0-9.]", "", printed)), *map(Decimal, cells)]
    if match["comma"]:
        return [Decimal(printed.replace(",", ".")), *map(Decimal, printed.split(","))]
    if match["vulgar"]:
        return [Decimal(str(unicodedata.numeric(printed)))]
    return [Decimal(printed.replace("·", ".").replace("−", "-"))]


def _scaled(figure: Figure, text: str, known: NumberWords) -> Figure:
    word = _NEXT_WORD.match(text, figure.end)
    if word and (scale := known.scales.get(word[1].lower().removesuffix("s"))):
        return replace(figure, value=figure.value * scale, end=word.end(), also=())
    if figure.form == "name" or not (suffix := _SUFFIX.match(text, figure.end)):
        return figure
    scaled = figure.value * _SUFFIXES[suffix[2].lower()]
    # "300 K" is more often kelvins, and "5m" metres.
    if suffix[2] == "m" or (suffix[1] and len(suffix[2]) == 1):
        return replace(figure, also=(*figure.also, scaled))
    return replace(figure, value=scaled, end=suffix.end())


def _signed(figure: Figure, text: str) -> Figure:
    minus = _MINUS.search(text, max(figure.start - 9, 0), figure.start)
    return replace(figure, value=-figure.value, start=minus.start()) if minus else figure


def _with_powers(figures: list[Figure], text: str) -> list[Figure]:
    """Join "10 to the minus 4", and then "3 times" that, into one figure."""
    joined: list[Figure] = []
    for figure in figures:
        base = joined[-1] if joined else None
        is_exponent = abs(figure.value) < 1000 and figure.value % 1 == 0
        spoken = base and base.value in (2, 10) and _TO_THE.fullmatch(text, base.end, figure.start)
        if base and spoken and is_exponent:
            figure = replace(joined.pop(), value=base.value**figure.value, end=figure.end)
        is_power = text.startswith(("10", "ten"), figure.start) and figure.end - figure.start > 2
        is_power = is_power and figure.value.normalize().as_tuple().digits == (1,)
        is_power = is_power and not text[figure.start : figure.end].replace(",", "").isdecimal()
        if joined and is_power and _TIMES.fullmatch(text, joined[-1].end, figure.start):
            factor = joined.pop()
            figure = Figure(factor.value * figure.value, factor.start, figure.end)
        joined.append(figure)
    return joined


def _with_percent(figure: Figure, text: str) -> Figure:
    if not (sign := _PERCENT.match(text, figure.end)):
        return figure
    form = "words" if figure.form == "article" else figure.form
    return replace(figure, percent=True, end=sign.end(), form=form)


def _sharing_units(figures: list[Figure], text: str, known: NumberWords) -> list[Figure]:
    """In "2 to 3 million" and "10 or 20%", the first figure takes what follows the second."""
    for place in reversed(range(len(figures) - 1)):
        first, second = figures[place : place + 2]
        if not _RANGE.fullmatch(text, first.end, second.start):
            continue
        last_word = text[second.start : second.end].split()[-1].lower()
        scale = known.scales.get(last_word.removesuffix("s"), 1)
        if scale > 100 and second.value / 100 < first.value * scale < second.value:
            first = replace(first, value=first.value * scale, also=(first.value,))
        figures[place] = replace(first, percent=first.percent or second.percent)
    return figures
