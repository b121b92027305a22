"""Finds the sentences nearest to a question: cheap signs make a shortlist, and a model ranks it."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from earmark.languages import LANGUAGES
from earmark.paper import Passage
from earmark_answer.asked import Asked
from earmark_answer.index import PaperIndex
from earmark_answer.intent import Intent
from earmark_answer.models import RANKER, opened
from earmark_answer.quoting.quotation import Quotation, quotable
from earmark_answer.quoting.rows import rows_that_name, without_spare
from earmark_answer.quoting.shortlist import Signs, candidates, has_kindred
from earmark_answer.words import as_said, content_stems

# In the ranker's logits, fitted on two thirds of QASPER's papers.
_WEIGHTS = Signs(
    match=6.7,
    kindred_match=10,
    heading_match=8,
    has_wanted_figure=8,
    has_names=2.6,
    length=2.3,
    lateness=-3.4,
    opens_section=3.2,
    tells_what_was_done=2.2,
    in_experiments=2.7,
    in_abstract=-24,
    in_conclusion=-10,
    in_related_work=-4.9,
)
# Before the model has read them, the shared words must stand in for it.
_SHORTLIST_WEIGHTS = _WEIGHTS._replace(match=20, in_abstract=-5, in_conclusion=-4)
_BEST_SENTENCE_WEIGHT = 0.4
_NOT_PROSE = -5
_SHORTLIST = 9
_FAR = -9.5
_FAR_AND_STRANGE = -6
_NOISE_BEHIND = 11
# The abstract and the conclusion repeat the body with less detail, and are held back above.
# A sentence this far ahead of all others is quoted wherever it stands.
_CLEAR_LEAD = 3
_CLEAR_MATCH = 3
_NEXT_BEST_WITHIN = 2
_MOST_SENTENCES_READ = 12
_ANNOUNCES = re.compile(r":$|as follows\.$|\b(?:several|some|two|three|following) \w+s\.$")


class _Ranked(NamedTuple):
    score: float
    nearness: float
    """The ranker's logit for its best sentence."""
    whole_nearness: float
    passage: Passage

    @property
    def closest(self) -> float:
        return max(self.nearness, self.whole_nearness)


def look_up(
    asked: Asked, intent: Intent, paper: PaperIndex, cache_dir: Path
) -> Iterator[Quotation]:
    question, topic = _query(asked, intent, paper)
    ranker = opened(RANKER, cache_dir)
    nearness = cache(lambda text: ranker.logits(question, text)[0])

    def likeliest(passage: Passage) -> list[Quotation]:
        shared = set(topic).intersection
        return sorted(
            quotable([passage]), key=lambda q: -len(shared(content_stems(q.sentence.text)))
        )

    def rank(passage: Passage, signs: Signs) -> _Ranked:
        best = max(nearness(quotation.sentence.text) for quotation in likeliest(passage)[:2])
        # A table's rows each carry their headers, and the ranker is lost among them all.
        whole = best if passage.kind == "table" else nearness(f"{passage.section}. {passage.text}")
        score = whole + _BEST_SENTENCE_WEIGHT * best + _prior(passage, signs, weights=_WEIGHTS)
        return _Ranked(score, best, whole, passage)

    found = [(p, signs) for p, signs in candidates(question, topic, paper) if quotable([p])]
    found.sort(key=lambda candidate: -_prior(*candidate, weights=_SHORTLIST_WEIGHTS))
    ranked = [rank(*candidate) for candidate in found[:_SHORTLIST]]
    if not _is_near(ranked, topic, paper):
        return
    best = [likeliest(each.passage)[:_MOST_SENTENCES_READ] for each in _best_two(ranked)]
    first, *second = rows_that_name(best, topic, paper) or without_spare(best, topic)
    quoted = _best_sentences(first, nearness, most=2)
    quoted += _what_it_announces(quoted[-1], paper)
    yield from quoted
    if second and quoted[-1].passage is quoted[0].passage:
        yield from _best_sentences(second[0], nearness, most=1)


def _query(asked: Asked, intent: Intent, paper: PaperIndex) -> tuple[str, list[str]]:
    """The question as the ranker reads it, and the stems of what it names."""
    question, topic = asked.text, intent.topic
    if not topic and asked.history:  # "Why?" or "Tell me more."
        earlier = asked.history[-1].question
        question, topic = f"{earlier} {question}", content_stems(earlier, asked.lang)
    said = as_said(question).split()
    in_english = LANGUAGES[asked.lang].requests.in_english
    if not (asking := [in_english[word] for word in said if word in in_english]):
        return question, topic
    topic = [word for word in topic if word in paper.vocabulary]
    named = [word for word in said if set(content_stems(word)) & set(topic)]
    return " ".join([asking[-1], *named]), topic


def _prior(passage: Passage, signs: Signs, *, weights: Signs) -> float:
    return signs.weighed(weights) + _NOT_PROSE * (passage.kind not in ("paragraph", "table"))


def _is_near(ranked: list[_Ranked], topic: list[str], paper: PaperIndex) -> bool:
    """The bar is higher when most of what the question names is nowhere in the paper."""
    strange = [word for word in topic if word not in paper.vocabulary and not has_kindred(word)]
    bar = _FAR_AND_STRANGE if 2 * len(strange) > len(topic) else _FAR
    return any(each.closest >= bar for each in ranked)


def _best_two(ranked: list[_Ranked]) -> list[_Ranked]:
    by_score = sorted(ranked, key=lambda each: -each.score)
    nearest, *others = sorted(ranked, key=lambda each: -each.nearness)
    lead = nearest.nearness - max((other.nearness for other in others), default=_FAR)
    if nearest.nearness > _CLEAR_MATCH and lead > _CLEAR_LEAD:
        by_score.sort(key=lambda each: each is not nearest)
    first, *second = by_score[:2]
    # Once a sentence plainly answers, a distant second passage is only noise.
    return [first, *(each for each in second if first.closest - each.closest < _NOISE_BEHIND)]


def _what_it_announces(quotation: Quotation, paper: PaperIndex) -> list[Quotation]:
    """ "This study has several limitations." is of no use without the sentence after it."""
    passage, sentence = quotation
    if not _ANNOUNCES.search(sentence.text):
        return []
    at = paper.position[passage.id]
    onward = quotable(p for p in paper.passages[at : at + 2] if p.kind == "paragraph")
    return [after for before, after in pairwise(onward) if before.sentence is sentence]


def _best_sentences(
    sentences: list[Quotation], nearness: Callable[[str], float], most: int
) -> list[Quotation]:
    scores = {sentence.id: nearness(sentence.text) for _, sentence in sentences}
    best = sorted(scores, key=lambda id_: -scores[id_])[:most]
    close = {id_ for id_ in best if scores[id_] >= scores[best[0]] - _NEXT_BEST_WITHIN}
    return [q for q in quotable([sentences[0].passage]) if q.sentence.id in close]
