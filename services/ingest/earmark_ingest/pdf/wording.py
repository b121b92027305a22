"""What the shape of some words says of them, in any paper."""

import re

_WORD = re.compile("[a-z\xc0-\u1fff\u3040-\ud7af]{3,}")
_CLOSE = r"""["'”’)\]]*"""
_MARKS = r"(?: ?(?:[⁰¹²³⁴-⁹⁻⁽⁾*†‡,]|\^\{[^{}]*\}|\[[\d, –-]+\]))*"
_SENTENCE_END = re.compile(rf"[.?!:。।]{_CLOSE}{_MARKS}$")
_ABBREVIATION = re.compile(r"\b(?:et al|e\.g|i\.e|cf|vs|Figs?|Eqs?|Refs?|Sect?)\.$")
_COUNT = re.compile(r"(\d{1,2})\. ")
BULLET = re.compile(r"[•◦▪■●○‣⁃➢✓▶►❖]|[-–—*·∙] ")
NOTE_MARK = re.compile(
    r"(?:[⁰¹²³⁴-⁹]+|[*∗⋆†‡§¶✉]+|\^\{[^{}]{1,5}\})"
    r" ?(?:[A-Za-z][a-z .-]{2}|[A-Z][A-Z. -]{2}|[A-Z][a-z])"
)
ENUMERATOR = re.compile(r"\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)] |\[\w{1,8}\] ")
EQUATION_NUMBER = re.compile(r"(?:^| )[(\[]((?:[A-Z]\.?)?\d{1,3}(?:[.-]\d{1,3})?[a-z]?)[)\]]$")
RELATION = re.compile(r"[=≤≥≈≡∼∝→←⇒∈≠<>∑∫]")
CAPTION = re.compile(
    r"(?i:(?:supplementa\w+ |extended data |appendix |online |e)?"
    r"(?:(?P<table>t ?a ?b ?l ?e|tab\.|tabla|cuadro|tableau|tabelle|tabela)"
    r"|(?P<listing>algorithm|listing|box)"
    r"|f ?i ?g ?u ?r ?e|fig\.?|figura|abbildung|abb\.|gr[aá]fic[oa]|scheme|chart|exhibit|plate))"
    r"(?: ?(?:[A-Z]?[.-]?\d+(?:[.-]\d+)*[A-Za-z]?|[IVX]+|[A-Z])"
    r"|(?<=[eE])(?=\.? [A-Z][a-z]|$))(?!\w)"
    r"(?= ?[.:|—–](?!\d)| ?$| [-A-Z“\"(\d])"
)


def wordiness(text: str) -> float:
    """The share of it that is lower-case words: about 0.7 for prose, and little for figures."""
    if len(text) > 100 and text.isupper():
        text = text.lower()
    return sum(map(len, _WORD.findall(text))) / max(len(text), 1)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-40:])) and not _ABBREVIATION.search(text[-8:])


def starts_item(text: str) -> bool:
    return bool(BULLET.match(text) or ENUMERATOR.match(text))


def are_in_turn(item: str, following: str) -> bool:
    """Whether they are numbered one after the other, as "2. " and "3. "."""
    first, second = _COUNT.match(item), _COUNT.match(following)
    return bool(first and second and int(second[1]) == int(first[1]) + 1)


def starts_midway(text: str) -> bool:
    """Whether it starts with a lower-case word, and not with "(a)", "mRNA" or "p53"."""
    word = text.partition(" ")[0].partition("-")[0].rstrip(",.;:)")
    return word.islower() and word.isalpha() and not ENUMERATOR.match(text)
