"""How likely each passage is to hold an answer, judged without a model."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from earmark.paper import Passage
from earmark_answer.index import PaperIndex
from earmark_answer.words import content_stems


class Signs(NamedTuple):
    """Of one passage for one question, or the weight that each sign has."""

    match: float
    kindred_match: float
    heading_match: float
    has_wanted_figure: float
    has_names: float
    length: float
    lateness: float
    opens_section: float
    tells_what_was_done: float
    in_experiments: float
    in_abstract: float
    in_conclusion: float
    in_related_work: float

    def weighed(self, weights: "Signs") -> float:
        return sum(sign * weight for sign, weight in zip(self, weights, strict=True))


# Listeners and authors choose different words for these.
_KINDRED = [
    set(content_stems(words))
    for words in (
        "dataset data corpus corpora benchmark",
        "baseline compare comparison",
        "metric measure evaluate evaluation",
        "result performance outperform achieve improve better",
        "size large big contain consist total",
        "annotate annotator label crowdworkers",
        "collect source obtain gather crawl",
        "participants subjects patients respondents people",
        "limitation weakness drawback",
        "model architecture",
        "language English",
        "hardware GPU CPU machine",
        "long duration hours days weeks months",
    )
]
_WANTS_FIGURE = re.compile(
    r"how (?:many|much|large|big|long|old)|size|performance|result|accura|score|kitn", re.IGNORECASE
)
_WANTS_NAMES = re.compile(r"\b(?:what|which|kaun)", re.IGNORECASE)
_FIGURE = re.compile(r"(?<![\w\[])\d")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][\w-]+")
_DONE = re.compile(r"\b[Ww]e (?:also )?(?:use|compar|evaluat|experiment|collect|train|employ|test)")
_EXPERIMENTS = re.compile(r"experim|result|data|evalu|setup|method", re.IGNORECASE)
_CONCLUSION = re.compile(r"conclu|future", re.IGNORECASE)
_RELATED = re.compile(r"related|background|previous|prior|acknowl", re.IGNORECASE)
_CANDIDATES = 60


def has_kindred(word: str) -> bool:
    return any(word in words for words in _KINDRED)


def candidates(
    question: str, topic: Sequence[str], paper: PaperIndex
) -> list[tuple[Passage, Signs]]:
    """The passages that share a word with the question, or a kindred one."""
    asked = set(topic)
    kindred = sorted({word for words in _KINDRED if words & asked for word in words - asked})
    found = paper.matches(topic)[:_CANDIDATES], paper.matches(kindred)[:_CANDIDATES]
    match, kindred_match = ({p.id: score for p, score in matches} for matches in found)
    best = max(match.values(), default=0)
    abstract = {passage.id for passage in paper.abstract}
    wants_figure, wants_names = _WANTS_FIGURE.search(question), _WANTS_NAMES.search(question)

    def signs(passage: Passage) -> Signs:
        text, section, place = passage.text, passage.section, paper.position[passage.id]
        return Signs(
            match=match.get(passage.id, 0) / (best or 1),
            kindred_match=kindred_match.get(passage.id, 0) / max(best, 2),
            heading_match=len(asked.intersection(content_stems(section))) / len(asked),
            has_wanted_figure=bool(wants_figure and _FIGURE.search(text)),
            has_names=math.log1p(min(len(set(_NAME.findall(text))), 8)) if wants_names else 0,
            length=math.log(min(len(text), 800)),
            lateness=place / len(paper.passages),
            opens_section=paper.passages[place - 1].kind == "heading",
            tells_what_was_done=bool(_DONE.search(text)),
            in_experiments=bool(_EXPERIMENTS.search(section)),
            in_abstract=passage.id in abstract,
            in_conclusion=bool(_CONCLUSION.search(section)),
            in_related_work=bool(_RELATED.search(section)),
        )

    return [(paper.by_id[id_], signs(paper.by_id[id_])) for id_ in match | kindred_match]
