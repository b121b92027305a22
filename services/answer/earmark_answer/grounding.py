"""Which passages the model is given."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from earmark.paper import Passage
from earmark_answer.asked import MAX_TURNS, Asked
from earmark_answer.index import PaperIndex
from earmark_answer.intent import Intent
from earmark_answer.words import content_stems

_NEIGHBOURS = (-1, 1, -2, 2)
# Its id and its line in the prompt.
_OVERHEAD = 12
_INSTRUCTIONS = 2500


@dataclass(frozen=True)
class Grounding:
    passages: list[Passage]
    whole: bool
    current: Passage | None
    references: list[Passage]
    """The entries that the current passage cites."""

    @property
    def given(self) -> dict[str, Passage]:
        here = [self.current] if self.current else []
        return {passage.id: passage for passage in (*self.passages, *here, *self.references)}


def ground(asked: Asked, intent: Intent, paper: PaperIndex, cap: int) -> Grounding:
    current = paper.by_id.get(asked.passage_id or "")
    cited = [paper.by_id[id_] for id_ in current.references] if current else []
    if paper.size <= cap:
        return Grounding(paper.body, True, current, cited)

    # The current passage is sent twice: in its place, and as its own block.
    room = cap - (_cost(current) if current else 0) - min(_rest_of_prompt(asked), cap // 4)
    references = _fitting(iter(cited), room // 10)
    room -= sum(map(_cost, references))
    chosen = _fitting(_most_useful_first(asked, intent, paper, current), room)
    chosen.sort(key=lambda passage: paper.position[passage.id])
    return Grounding(chosen, False, current, references)


def _rest_of_prompt(asked: Asked) -> int:
    turns = asked.history[-MAX_TURNS:]
    said = [sentence.text for turn in turns for sentence in turn.sentences]
    texts = [asked.text, *(turn.question for turn in turns), *said]
    return _INSTRUCTIONS + sum(len(text) + 2 * _OVERHEAD for text in texts)


def _fitting(passages: Iterator[Passage], room: int) -> list[Passage]:
    chosen: dict[str, Passage] = {}
    sections: set[str] = set()
    for passage in passages:
        cost = _cost(passage) - len(passage.section) * (passage.section in sections)
        if passage.id not in chosen and cost <= room:
            chosen[passage.id] = passage
            sections.add(passage.section)
            room -= cost
    return list(chosen.values())


def _cost(passage: Passage) -> int:
    return len(passage.text) + len(passage.section) + _OVERHEAD


def _most_useful_first(
    asked: Asked, intent: Intent, paper: PaperIndex, current: Passage | None
) -> Iterator[Passage]:
    if current:
        yield current
        at = paper.position[current.id]
        near = (at + step for step in _NEIGHBOURS if 0 <= at + step < len(paper.passages))
        yield from (paper.passages[p] for p in near if paper.passages[p].kind != "reference")
    yield from (passage for passage in paper.body[:3] if passage.kind in ("title", "authors"))
    yield from paper.opening
    turns = asked.history[-MAX_TURNS:]
    for sentence in turns[-1].sentences if turns else ():
        earlier = (paper.by_id[id_] for id_ in sentence.cites if id_ in paper.by_id)
        yield from (passage for passage in earlier if passage.kind != "reference")
    if intent.kind in ("recap", "section", "paper"):
        yield from _evenly([passage for passage in intent.scope if passage.kind == "paragraph"])
    # A follow-up and "why does that matter?" name their subject elsewhere.
    context = " ".join([turns[-1].question if turns else "", current.text if current else ""])
    searches = (paper.matches(intent.topic), paper.matches(content_stems(context)))
    for matches in zip_longest(*searches):
        yield from (match[0] for match in matches if match)
    yield from _evenly(paper.prose)


def _evenly(passages: Sequence[Passage]) -> Iterator[Passage]:
    """In an order of which any beginning is spread over them all. Some come again."""
    step = len(passages)
    while step:
        yield from passages[::step]
        step //= 2
