"""Adding to a script that is already being heard.

A scan is laid out afresh as its pages come in, and more pages can change how earlier ones are
understood. What was published must stand, so passages are matched by where they are printed.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from earmark.paper import Passage, Sentence


class Additions(NamedTuple):
    passages: list[Passage]
    """Numbered on from the published ones."""
    references: dict[str, list[str]]
    """The entries that published passages have turned out to cite."""


def additions(published: Sequence[Passage], latest: Sequence[Passage]) -> Additions:
    if not published:
        return Additions(list(latest), {})
    heard = {line for passage in published for line in _lines(passage.sentences)}
    names = {(passage.page, passage.text): passage.id for passage in published}
    reached = max(passage.page for passage in published)
    renamed: dict[str, str] = {}
    fresh: list[tuple[Passage, list[Sentence]]] = []
    for passage in latest:
        unheard = [each for each in passage.sentences if not _lines([each]) <= heard]
        if name := names.get((passage.page, passage.text)):
            renamed[passage.id] = name
        elif unheard and (unheard[-1].page >= reached - 1 or not passage.narrated):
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


def _lines(sentences: Iterable[Sentence]) -> set[tuple[int, float, float]]:
    return {(box.page, box.top, box.bottom) for sentence in sentences for box in sentence.boxes}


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
