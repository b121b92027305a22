"""A summary in the paper's own words: the sentences nearest to all the others."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence

from earmark.paper import Passage
from earmark_answer.index import PaperIndex
from earmark_answer.intent import Intent
from earmark_answer.quoting.quotation import Quotation, quotable
from earmark_answer.words import content_stems

_CONCLUSION = re.compile(r"conclu|discussion", re.IGNORECASE)
_STATES_A_FINDING = re.compile(
    r"\b(?:[Ww]e (?:propose|present|introduce|show|f[io]u?nd|conclude)"
    r"|[Tt]his (?:paper|study|work))"
)
_LEANS_BACK = re.compile(r"(?:This|These|That|Those|It|They|Such|However|Thus|Here|where)\b")
_WORDS = range(8, 45)
_PER_PASSAGE = 2


def summarise(intent: Intent, paper: PaperIndex) -> list[Quotation]:
    prose = [passage for passage in intent.scope if passage.kind == "paragraph"] or intent.scope
    score = _centrality(prose)
    chosen: list[Quotation] = []
    for part in _halves(intent, prose, paper):
        if candidates := quotable(part):
            sentences = quotable([max(candidates, key=score).passage])
            best = sorted(sentences, key=score, reverse=True)[:_PER_PASSAGE]
            chosen += [quotation for quotation in sentences if quotation in best]
    return chosen


def _halves(intent: Intent, prose: list[Passage], paper: PaperIndex) -> list[list[Passage]]:
    """Two stretches to quote from: how it opens, and where it has got to."""
    abstract = {passage.id for passage in paper.opening}
    opening = [passage for passage in prose if passage.id in abstract]
    rest = [passage for passage in prose if passage.id not in abstract]
    if intent.kind == "section" or not opening:
        middle = (len(prose) + 1) // 2
        return [prose[:middle], prose[middle:]]
    if intent.kind == "recap":
        return [opening, rest[len(rest) // 2 :]]
    return [opening, [p for p in rest if p.narrated and _CONCLUSION.search(p.section)][-4:]]


def _centrality(passages: Sequence[Passage]) -> Callable[[Quotation], float]:
    counts = Counter(word for passage in passages for word in set(content_stems(passage.text)))

    def score(quotation: Quotation) -> float:
        passage, sentence = quotation
        words = set(content_stems(sentence.text))
        shared = sum(math.log1p(counts[word]) for word in words) / (len(words) + 6)
        shared *= 1.4 if _STATES_A_FINDING.search(sentence.text) else 1
        shared *= 1.15 if sentence is passage.sentences[0] else 1
        shared *= 0.8 if _LEANS_BACK.match(sentence.text) else 1
        return shared * (1 if len(sentence.text.split()) in _WORDS else 0.5)

    return score
