"""Names in a sentence that its evidence does not have."""

import re
from collections.abc import Iterator

from earmark_answer.checks.statement import Statement
from earmark_answer.words import WORD, stem

_TOKEN = re.compile(r"[^\W_]+(?:-\d+(?:\.\d+)?)?")
_CAPITALISED_RUN = re.compile(r"[A-Z][a-z]+(?:[ -](?:of |and |for )?[A-Z][a-z]+)+")
_NOT_NAMES = {stem(word) for word in ("table", "figure", "section", "equation", "appendix", "I")}
# "German" for "Germany", "Gaussian" for "Gauss".
_SHARED_OPENING = 5


def unknown_names(claim: Statement, known: str) -> list[str]:
    """A name is known in any case, joined or apart, shortened or spelled out."""
    words = [word.lower() for word in WORD.findall(known)]
    forms = {*map(stem, words), *(word[:_SHARED_OPENING] for word in words if word.isalpha())}
    forms |= {"".join(words[at : at + n]) for n in (1, 2, 3) for at in range(len(words))}
    forms |= {part for word in words for part in re.findall(r"[a-z]{2,}", word)}
    empty = claim.language.function_words
    initials = ("".join(w[0] for w in words), "".join(w[0] for w in words if w not in empty))
    spelled_out = [
        run.span()
        for run in _CAPITALISED_RUN.finditer(claim.text)
        if "".join(re.findall("[A-Z]", run[0])).lower() in forms
    ]

    def is_known(name: re.Match[str]) -> bool:
        plain = "".join(WORD.findall(name[0])).lower()
        acronym = name[0].removesuffix("s")
        return (
            bool({plain, stem(plain), acronym.lower()} & forms)
            or (plain.isalpha() and name[0].istitle() and plain[:_SHARED_OPENING] in forms)
            or (acronym.isupper() and any(acronym.lower() in letters for letters in initials))
            or any(start <= name.start() < end for start, end in spelled_out)
        )

    return [n[0] for n in _names(claim) if not is_known(n) and not claim.disowns(*n.span())]


def _names(claim: Statement) -> Iterator[re.Match[str]]:
    for token in _TOKEN.finditer(claim.text):
        word = token[0].rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉")
        if len(word) < 2 or not word[0].isalpha() or stem(word) in _NOT_NAMES:
            continue
        opens = not claim.text[: token.start()].strip(" \"'“‘(") or re.search(
            r"[:.!?] \W?$", claim.text[: token.start()]
        )
        is_code = not word[1:].islower() or bool(re.search(r"[a-zA-Z]\d", word))
        capitalised = word[0].isupper() and word.lower() not in claim.language.function_words
        if (is_code and not re.fullmatch(r"[a-z]+-[\d.]+", word)) or (capitalised and not opens):
            yield token
