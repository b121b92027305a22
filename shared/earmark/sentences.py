"""Where sentences end, in prose full of abbreviations, initials, figures and citations."""

import re
from collections.abc import Iterator


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NEVER_LAST = _words(
    """e.g i.e eg ie cf vs viz dr drs mr mrs ms prof mt st approx ca suppl supp incl w.r.t a.k.a
    fig figs eq eqs eqn eqns ref refs sect secs thm lem defn alg chap"""
)
_BEFORE_A_NUMBER = _words(
    """p pp no nos n° vol vols sec tab ch app appx def prop cor exp ex art col cat ver v ed c
    jan feb mar apr jun jul aug sep sept oct nov dec"""
)
_SOMETIMES_LAST = _words("al etc co corp inc ltd jr sr sp spp subsp var resp univ dept ph.d eds")
_OPENERS = _words(
    """A About According Additionally After Again All Also Although Among An And Another Any As
    At Based Because Before Both But By Consequently Despite Did Do Does During Each Even
    Figure Finally First For From Further Furthermore Given He Hence Her Here His How However I
    If In Indeed Instead Interestingly Is It Its Let Many Moreover Most My Nevertheless Next No
    Not Note Now On Once One Only Other Our Overall Recently Second Several She Similarly Since
    So Some Such Table That The Their Then There Therefore These They This Those Though Thus
    To Together Two Under Unlike Using We What When Where Whereas Which While Why With Yet
    You"""
)
_BEFORE_A_NAME = _words("and by from of to with thank thanks in for as that the")
_LETTERED = _words("Appendix Table Figure Section Panel Group Model Type Class Theorem Vitamin")

_CLAUSE = re.compile(r"[A-Z][a-z]+,? (?!(?:et|and|van|von|de)\b)[a-z]")
_STOP = re.compile(
    r"""(?P<stop>[.!?…।][.!?…।]*(?:\ \.(?=\s|["”]|$))*)
        [)\]"'”’]*
        (?P<marks>(?:\ ?\[\d[\d\s,;–-]*\](?!\ [a-z])|\ ?[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹⁻,–]*(?=\s)
                  |\^\{[^{}]{1,40}\}|[*†‡])*)
        (?:\s+(?=\S)|(?<=[a-z\d)]\.)(?=[A-Z][a-z]+\ [a-z]))""",
    re.VERBOSE,
)
_NEXT_WORD = re.compile(r"""[(\["'“‘¿¡]*([^\s,;:]*)""")
_ENCLOSED = re.compile(r"\([^()]{1,240}\)|\[[^\[\]]{1,240}\]|\$(?=\S)[^$]{1,240}(?<=\S)\$(?!\d)")
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.-?)+[A-Za-z]")
_LIST_MARK = re.compile(r"[•⁃]? ?(?:\d{1,2}(?:\.\d{1,2})*|[a-z]|[IVX]{1,4}|[A-H])")
_ITEM = re.compile(r"([•⁃] ?|)(\d{1,2}|[a-y])(\.\)|[.)]) ")
# p53, mRNA, c-fos and β-catenin keep their small letter at the start of a sentence.
_SMALL_NAME = re.compile(r"[a-z]{1,4}-?[A-Z\d]|[a-z]-[a-z]|[α-ω]|(?:alpha|beta|gamma)\b")


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_ranges(text)]


def sentence_ranges(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, which together hold all of `text` but white space."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    for stop in _STOP.finditer(text):
        if _ends_sentence(text, start, stop) and not _is_enclosed(text, stop.end()):
            yield from _items(text, start, stop.end("marks"))
            start = stop.end()
    if start < end:
        yield from _items(text, start, end)


def _items(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A list run together with no full stops is cut before each next mark."""
    while item := _ITEM.match(text, start, end):
        following = _next_mark(item).search(text, item.end(), end)
        if not following:
            break
        yield start, following.start()
        start = following.end()
    yield start, end


def _next_mark(item: re.Match[str]) -> re.Pattern[str]:
    bullet, count, close = item.groups()
    following = int(count) + 1 if count.isdecimal() else chr(ord(count) + 1)
    return re.compile(rf"(?<=\S)\s+(?={re.escape(f'{bullet}{following}{close}')} [A-Z])")


def _is_enclosed(text: str, at: int) -> bool:
    for found in _ENCLOSED.finditer(text, max(at - 240, 0), at + 240):
        if found.end() > at:
            return found.start() < at
    return False


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    ahead = _NEXT_WORD.match(text, stop.end())
    following = ahead[1] if ahead else ""
    if stop["stop"] == "।":
        return True
    lacks_space = stop.end() == stop.end("marks")
    if not _can_open(following) or (lacks_space and following not in _OPENERS):
        return False
    *_, (start, _) = _items(text, start, stop.end() + 1)
    if stop["stop"] != ".":
        trails_off = stop["stop"] in ("...", "…", ". . .") and text[stop.start() - 1] in " [("
        return not trails_off and not following[0].islower()
    if stop.start() - start < 12 and _LIST_MARK.fullmatch(text, start, stop.start()):
        return False
    words = text[max(start, stop.start() - 60) : stop.start()].rsplit(maxsplit=2)
    *_, before, last = ["", "", *words]
    last = last.lstrip("([\"'“‘")
    if len(last) == 1 and last.isupper() and _is_no_initial(before, last, stop):
        return True
    return _is_last_word(before, last, following)


def _is_no_initial(before: str, letter: str, stop: re.Match[str]) -> bool:
    """In "Appendix A. Having" and "written in R. Separate methods", no surname follows."""
    if not _CLAUSE.match(stop.string, stop.end()):
        return False
    # A point of the compass is an initial: "in S. Africa".
    return before in _LETTERED or (before == "in" and letter not in "NSEW")


def _can_open(word: str) -> bool:
    if not word or word[0] in ".=+×)]":
        return False
    return not word[0].islower() or bool(_SMALL_NAME.match(word))


def _is_last_word(before: str, word: str, following: str) -> bool:
    """Whether the full stop after `word` ends the sentence, and not only an abbreviation."""
    small = word.lower()
    opens = following in _OPENERS
    if small in _SOMETIMES_LAST or (small not in _NEVER_LAST and _DOTTED.fullmatch(word)):
        return opens and not (word == "al" and following == "I")
    if small in _NEVER_LAST:
        return word in ("Ca", "CF", "ST", "MR", "MS", "DR", "MT", "ms") and following[0].isupper()
    if small in _BEFORE_A_NUMBER and re.match(r"[A-Z]?\.?\d|[IVX]+\b", following):
        return False
    if len(word) == 1 and word.isupper():
        is_symbol = not before.istitle() and before not in _BEFORE_A_NAME and before[-1:].isalnum()
        return opens or (is_symbol and following.istitle() and not following.endswith("."))
    return True
