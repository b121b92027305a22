"""What kind of answer a question wants, and about which passages."""

import re
from dataclasses import dataclass
from typing import Literal

from earmark.languages import LANGUAGES
from earmark.paper import Passage
from earmark_answer.asked import Asked
from earmark_answer.index import PaperIndex
from earmark_answer.sections import named_part
from earmark_answer.words import as_said, content_stems

Kind = Literal["recap", "section", "paper", "authors", "pointing", "lookup"]

_WHOLE_PAPER = re.compile(r"\b(?:this|the|is|yeh?) (?:paper|study|work|article)\b")


@dataclass(frozen=True)
class Intent:
    kind: Kind
    scope: list[Passage]
    """What a summary covers, or the passage that "this" points at."""
    topic: list[str]
    """The stems of what the question names."""


def intent_of(asked: Asked, paper: PaperIndex) -> Intent:
    requests = LANGUAGES[asked.lang].requests
    known = (requests, LANGUAGES["en"].requests)
    said = as_said(asked.text)
    named = " ".join(w for w in said.split() if not any(w in k.asking_words for k in known))
    topic = content_stems(_WHOLE_PAPER.sub("", named), asked.lang)
    current = paper.by_id.get(asked.passage_id or "")

    if any(k.recap.search(said) for k in known):
        heard = paper.passages[: paper.position[current.id] + 1] if current else paper.passages
        return Intent("recap", [passage for passage in heard if passage.narrated], topic)
    of_section = any(k.section_summary.search(said) for k in known)
    if of_section or any(k.paper_summary.search(said) for k in known):
        part = named_part(named, paper, asked.lang) or named_part(said, paper, asked.lang)
        here = of_section or _points(_WHOLE_PAPER.sub("", said), asked)
        if start := part or (current if here and not topic else None):
            return Intent("section", paper.section_of(start), topic)
        if not topic:
            return Intent("paper", paper.body, topic)
    byline = [passage for passage in paper.body if passage.kind == "authors"]
    if len(byline) in (1, 2) and any(k.authorship.search(said) for k in known):
        return Intent("authors", byline, topic)
    if current and (not topic or _points(_WHOLE_PAPER.sub("", said), asked)):
        return Intent("pointing", [current], topic)
    return Intent("lookup", [], topic)


def _points(said: str, asked: Asked) -> bool:
    return any(LANGUAGES[lang].requests.pointing.search(said) for lang in (asked.lang, "en"))
