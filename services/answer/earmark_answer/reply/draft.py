"""One cut of the reply, with its ids taken out and its markup removed. It is not yet checked."""

import re
from collections.abc import Container
from dataclasses import dataclass

from earmark.spoken.latex import from_latex
from earmark_answer.reply.cutter import LIST_MARK
from earmark_answer.reply.ids import NONE, RUN_OF_IDS, ids_in
from earmark_answer.words import as_said


@dataclass(frozen=True)
class Draft:
    text: str
    """Empty if nothing in it is for the listener."""
    cites: tuple[str, ...]
    is_item: bool
    declines: bool


_BARE_IDS = re.compile(
    r"(?<![\w\[])(?:[Pp]assages? [Pp]|p|^P(?=\d+ (?:says|states|shows|notes|ke) ))\d{1,6}"
    r"(?:(?:, | and | aur |[–-])p\d{1,6})*\b(?![^\[]*\])"
)
_IDS = re.compile(rf"\(\s*(?:see )?{RUN_OF_IDS}\s*\)|{RUN_OF_IDS}")
_BEFORE_A_NOUN = re.compile(
    r"(?:\b(?:according to|as|per|see|(?:shown|described|stated|noted|reported|given) in)"
    r"|^(?:in|from)|\bki) $",
    re.IGNORECASE,
)
_AFTER_A_NOUN = re.compile(
    r" (?:also )?(?:says?|states?|shows?|notes?|reports?|describes?|explains?|mentions?|ke|mein)\b"
)
_NOT_FOR_THE_LISTENER = re.compile(
    r"#{1,6} .*|```\w*|\*\*[^*.]{1,40}\*\*:?|\W*(?:question|q|sawaa?l|listener)\W*:.*",
    re.IGNORECASE,
)
_ANSWER_LABEL = re.compile(r"^(?:(?:short )?answer|a|reply|jawaa?b|you) ?: ?", re.IGNORECASE)
_MARKUP = [
    (re.compile(r"!?\[([^\]]*)\]\([^)]*\)"), r"\1"),
    (re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*(?: [a-z-]+=[^<>]*)?/?>|`|~~|^[#>]+ |\*{2,}"), ""),
    (re.compile(r"(?<![\w*])(\*|_{1,2})(?=\w)(.+?)(?<=\S)\1(?![\w*])"), r"\2"),
    (re.compile(r"^[*_]+|(?<=[\s.])[*_]+(?=[.!?]?$)"), ""),
    (re.compile(r"\s+"), " "),
    (re.compile(r" (?=[,;:!?]|\.(?!\d))|,(?= ?[.,](?!\d))"), ""),
    (re.compile(r"(?<=[.!?]) ?\.$|^[\s,;:\"]*(?<!\")|^\"(?= )"), ""),
]


def read_draft(cut: str, question: str, names: Container[str], the_paper: str) -> Draft:
    """`names` are the paper's own words that look like ids."""
    mark = LIST_MARK.match(cut)
    text = _BARE_IDS.sub(lambda bare: _bracketed(bare[0], names), cut[mark.end() if mark else 0 :])
    cites = tuple(dict.fromkeys(id_ for ids in _IDS.findall(text) for id_ in ids_in(ids)))
    if not cites and _NOT_FOR_THE_LISTENER.fullmatch(text):
        text = ""
    text = text.replace("।", ".")
    text = from_latex(NONE.sub("", _IDS.sub(lambda ids: _in_place_of(ids, the_paper), text)))
    for markup, plain in _MARKUP:
        text = markup.sub(plain, text)
    text = _without_question(_ANSWER_LABEL.sub("", text.strip()), question)
    return Draft(_as_sentence(text), cites, bool(mark), bool(NONE.search(cut)))


def _bracketed(bare: str, names: Container[str]) -> str:
    return bare if any(word in names for word in re.findall(r"p\d+", bare)) else f"[{bare}]"


def _in_place_of(ids: re.Match[str], the_paper: str) -> str:
    """An id that stands as a noun, as in "as p12 says", leaves a noun behind."""
    before, after = ids.string[: ids.start()], ids.string[ids.end() :]
    is_subject = _AFTER_A_NOUN.match(after) and re.search(r"(?:^|, |\b(?:and|but) )$", before)
    if not is_subject and not _BEFORE_A_NOUN.search(before):
        return ""
    return the_paper if before else the_paper.capitalize()


def _without_question(text: str, question: str) -> str:
    said, asked = as_said(text), as_said(question)
    restates = text.endswith("?") or said == asked or re.match(r"you(?:'re| are)? ask", said)
    if not restates:
        return text
    # "You asked about 12 layers, but there are 6" goes on to answer.
    return text if re.search(r"\bbut\b|[;:—] \w", text) and not text.endswith("?") else ""


def _as_sentence(text: str) -> str:
    if not any(character.isalnum() for character in text):
        return ""
    text = text.rstrip(",;")
    return text if text.rstrip("\"'”’)")[-1] in ".!?:" else f"{text}."
