"""A golden, set in its paper: each phrase turned into the passages that hold it."""

import hashlib
from dataclasses import dataclass

from earmark.events import AnswerSentence
from earmark_answer.asked import Asked, Turn
from earmark_answer.index import PaperIndex
from earmark_answer.words import as_said
from earmark_evals.suites.goldens import EarlierTurn, Golden, GoldenError


@dataclass(frozen=True)
class Task:
    golden: Golden
    paper: PaperIndex
    asked: Asked
    evidence: frozenset[str]
    """The ids of the passages that hold the answer."""

    @property
    def paper_hash(self) -> str:
        """While this is the same, so is what each passage id means."""
        text = "\0".join(passage.text for passage in self.paper.passages)
        return hashlib.sha256(text.encode()).hexdigest()[:16]


def set_in(paper: PaperIndex, golden: Golden) -> Task:
    here = golden.passage_contains
    places = [here] if here is not None else []
    evidence = _holders(paper, golden, places if golden.evidence is None else golden.evidence)
    _holders(paper, golden, places)
    passage_id, sentence_id = paper.place_of(here) if here else (None, None)
    asked = Asked(
        golden.question,
        id=golden.key,
        lang=golden.lang,
        passage_id=passage_id,
        sentence_id=sentence_id,
        history=[_turn(paper, golden, turn) for turn in golden.history],
    )
    return Task(golden, paper, asked, frozenset(evidence if golden.answerable else ()))


def _turn(paper: PaperIndex, golden: Golden, turn: EarlierTurn) -> Turn:
    cites = _holders(paper, golden, turn.evidence)
    said = AnswerSentence(text=turn.answer, spoken=turn.answer, cites=cites)
    return Turn(turn.question, [said] if turn.answer else [])


def _holders(paper: PaperIndex, golden: Golden, phrases: list[str]) -> list[str]:
    ids = []
    for phrase in phrases:
        wanted = as_said(phrase)
        found = [p.id for p in paper.passages if wanted and wanted in as_said(p.text)]
        if not found:
            raise GoldenError(
                f"No passage of {paper.title!r} holds the phrase {phrase!r}, "
                f"which the golden {golden.question!r} names."
            )
        ids += found
    return list(dict.fromkeys(ids))
