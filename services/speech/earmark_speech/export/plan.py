"""Divides the narration into chapters, and those into parts small enough to be one short task."""

from dataclasses import dataclass, replace

from earmark.errors import EarmarkError
from earmark.paper import Paper

PART_CHARACTERS = 1000


@dataclass(frozen=True)
class Part:
    first: int
    last: int
    """Positions among all the paper's sentences. Those between that are not narrated stay out."""
    sentences: int
    chapter: str | None
    """The name of the chapter that it opens, if it opens one."""


def plan_parts(paper: Paper) -> list[Part]:
    headings = [p for p in paper.passages if p.narrated and p.kind == "heading" and p.sentences]
    top = min((heading.level for heading in headings), default=0)
    chapters = {h.sentences[0].id: h.text for h in headings if h.level == top}
    everything = ((p, sentence) for p in paper.passages for sentence in p.sentences)

    parts: list[Part] = []
    characters = 0
    for position, (passage, sentence) in enumerate(everything):
        if not passage.narrated:
            continue
        chapter = chapters.get(sentence.id) or (None if parts else paper.title)
        if chapter or not parts or characters >= PART_CHARACTERS:
            parts.append(Part(position, position, 0, chapter))
            characters = 0
        parts[-1] = replace(parts[-1], last=position, sentences=parts[-1].sentences + 1)
        characters += len(sentence.spoken)
    if not parts:
        raise EarmarkError("This paper has nothing to read aloud.")
    return parts
