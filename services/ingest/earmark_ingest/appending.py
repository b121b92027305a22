"""Adding to a script that is already being heard.

A scan is laid out afresh as its pages come in, and more pages can change how earlier ones are
understood. What was published must stand, so passages are matched by where they are printed.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from earmark.paper import Box, Passage, Sentence
from earmark_ingest.pdf.page import holds


class Additions(NamedTuple):
    passages: list[Passage]
    """Numbered on from the published ones."""
    references: dict[str, list[str]]
    """The entries that published passages have turned out to cite."""


def additions(published: Sequence[Passage], latest: Sequence[Passage]) -> Additions:
    if not published:
        return Additions(list(latest), {})
    heard = _boxes_by_page(published)
    names = {(passage.page, passage.text): passage.id for passage in published}
    reached = max(passage.page for passage in published)
    renamed: dict[str, str] = {}
    fresh: list[tuple[Passage, list[Sentence]]] = []
    for passage in latest:
        if name := names.get((passage.page, passage.text)):
            renamed[passage.id] = name
            continue
        unheard = [each for each in passage.sentences if not _is_within(each, heard)]
        if unheard and (unheard[-1].page >= reached - 1 or not passage.narrated):
            fresh.append((passage, unheard))
            renamed[passage.id] = f"p{len(published) + len(fresh)}"

    cited = {
        renamed[passage.id]: [renamed[entry] for entry in passage.references if entry in renamed]
        for passage in latest
        if passage.id in renamed
    }
    return Additions(
        [_as(renamed[old.id], old, sentences, cited[renamed[old.id]]) for old, sentences in fresh],
        {passage.id: cited[passage.id] for passage in published if cited.get(passage.id)},
    )


def _boxes_by_page(passages: Sequence[Passage]) -> dict[int, list[Box]]:
    boxes = defaultdict(list)
    for passage in passages:
        for box in (box for sentence in passage.sentences for box in sentence.boxes):
            boxes[box.page].append(box)
    return boxes


def _is_within(sentence: Sentence, boxes: Mapping[int, list[Box]]) -> bool:
    """Boxes shift a little as the sizes of type are estimated afresh, so their middles decide."""
    return all(any(holds(old, box) for old in boxes.get(box.page, ())) for box in sentence.boxes)


def _as(name: str, passage: Passage, sentences: list[Sentence], cited: list[str]) -> Passage:
    is_whole = len(sentences) == len(passage.sentences)
    return passage.model_copy(
        update={
            "id": name,
            "page": sentences[0].page,
            "text": passage.text if is_whole else " ".join(each.text for each in sentences),
            "references": cited,
            "sentences": [
                sentence.model_copy(update={"id": f"{name}s{number}"})
                for number, sentence in enumerate(sentences, 1)
            ],
        }
    )
