"""Quotations for "what does that mean?" and its like, which point at the current passage."""

import re

from earmark_answer.asked import Asked
from earmark_answer.index import PaperIndex
from earmark_answer.intent import Intent
from earmark_answer.quoting.quotation import Quotation, quotable
from earmark_answer.words import as_said, content_stems

_ASKS_WHY = re.compile(r"\b(?:why|matters?|important|kyon|kyun?)\b")
_GIVES_A_REASON = re.compile(
    r"\b(?:because|since|so that|in order to|to (?:counteract|avoid|prevent|ensure)"
    r"|allows?|enables?|therefore|thus|hence|due to|we suspect)\b",
    re.IGNORECASE,
)
_ASKS_FOR_A_FIGURE = re.compile(r"\b(?:number|figure|value|how (?:many|much)|kitn[aei])\b")
_ACRONYM = re.compile(r"\b[A-Z][A-Za-z]{0,3}[A-Z]\b")


def explain(asked: Asked, intent: Intent, paper: PaperIndex) -> list[Quotation]:
    """Empty unless the question points here and names nothing that is missing here."""
    if intent.kind != "pointing":
        return []
    # A heading or an equation says little alone, so the nearest paragraph speaks for it.
    at = paper.position[intent.scope[0].id]
    step = 1 if intent.scope[0].kind in ("title", "authors", "heading") else -1
    speaks = ("paragraph", "caption", "footnote", "table", "reference")
    passage = next((p for p in paper.passages[at::step] if p.kind in speaks), intent.scope[0])
    found = set(intent.topic) & set(content_stems(f"{passage.section} {passage.text}"))
    if 2 * len(found) < len(set(intent.topic)) or not (sentences := quotable([passage])):
        return []
    heard = next((n for n, q in enumerate(sentences) if q.sentence.id == asked.sentence_id), None)
    said = as_said(asked.text)

    def fit(place: int) -> tuple[int, bool, float]:
        text = sentences[place].sentence.text
        wanted = (_ASKS_WHY.search(said) and _GIVES_A_REASON.search(text)) or (
            _ASKS_FOR_A_FIGURE.search(said) and re.search(r"\d", text)
        )
        # A listener reacts late, so the sentence before is likelier than the one after.
        distance = place if heard is None else abs(place - heard + 0.25)
        return len(found.intersection(content_stems(text))), bool(wanted), -distance

    best = sorted(sorted(range(len(sentences)), key=fit, reverse=True)[:2])
    chosen = [sentences[place] for place in best]
    return chosen + _definition(chosen, paper)


def _definition(chosen: list[Quotation], paper: PaperIndex) -> list[Quotation]:
    """The sentence that spells out an acronym which these use."""
    text = " ".join(quotation.sentence.text for quotation in chosen)
    for acronym in _ACRONYM.findall(text):
        if (brackets := f"({acronym}") not in text:
            holders = (passage for passage in paper.prose if brackets in passage.text)
            spelled = re.compile(rf"\({acronym}s?\)")
            if found := [q for q in quotable(holders) if spelled.search(q.sentence.text)]:
                return found[:1]
    return []
