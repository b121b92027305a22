"""A paper, arranged for questions. It is built once and shared between them."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

import bm25s

from earmark.errors import EarmarkError
from earmark.paper import Paper, Passage, context_size
from earmark_answer.labels import Label, labels_of
from earmark_answer.words import as_said, content_stems

_ABSTRACT = re.compile(r"\W*(?:abstract|summary)\b", re.IGNORECASE)
_INTRODUCTION = re.compile(r"introduc", re.IGNORECASE)
_LONGEST_ABSTRACT = 3500
_OPENING_PARAGRAPHS = 4


class PaperIndex:
    def __init__(self, paper: Paper) -> None:
        self.title = paper.title
        self.passages = paper.passages
        self.by_id = {passage.id: passage for passage in self.passages}
        self.position = {passage.id: place for place, passage in enumerate(self.passages)}
        self.body = [passage for passage in self.passages if passage.kind != "reference"]
        self.size = context_size(self.passages)

    @cached_property
    def prose(self) -> list[Passage]:
        """The paragraphs that are read aloud."""
        return [p for p in self.passages if p.kind == "paragraph" and p.narrated]

    @cached_property
    def abstract(self) -> list[Passage]:
        """The section of that name, or else a few paragraphs that precede the introduction."""
        if named := [passage for passage in self.prose[:12] if _ABSTRACT.match(passage.section)]:
            return named
        before = list(takewhile(lambda p: not _INTRODUCTION.search(p.section), self.prose))
        is_abstract = len(before) < len(self.prose) and context_size(before) <= _LONGEST_ABSTRACT
        return before if is_abstract else []

    @cached_property
    def opening(self) -> list[Passage]:
        """What says best what the paper is about."""
        passages = self.abstract or self.prose[:_OPENING_PARAGRAPHS]
        return [p for n, p in enumerate(passages) if context_size(passages[:n]) < _LONGEST_ABSTRACT]

    @cached_property
    def labels(self) -> frozenset[Label]:
        return labels_of(self.body)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(word for passage in self.body for word in content_stems(passage.text))

    @cached_property
    def names_like_ids(self) -> frozenset[str]:
        """Words such as the protein p53, which are not passage ids here."""
        return frozenset(n for p in self.passages for n in re.findall(r"\bp\d+\b", p.text))

    @cached_property
    def section_starts(self) -> list[Passage]:
        before = [None, *(passage.section for passage in self.passages)]
        return [
            passage
            for passage, previous in zip(self.passages, before, strict=False)
            if passage.kind == "heading" or (passage.section and passage.section != previous)
        ]

    def section_of(self, passage: Passage) -> list[Passage]:
        """All of its section, subsections included."""
        at = self.position[passage.id]
        begun = [start for start in self.section_starts if self.position[start.id] <= at]
        later = self.section_starts[len(begun) :]
        depth = begun[-1].level if begun else 0
        end = next((start for start in later if not depth or start.level <= depth), None)
        first = self.position[begun[-1].id] if begun else 0
        return self.passages[first : self.position[end.id] if end else None]

    def place_of(self, phrase: str) -> tuple[str, str | None]:
        """The ids of the first passage that holds a phrase, and of its sentence that does.

        Case and punctuation do not count, and what is read aloud comes before what is not.
        """
        wanted = as_said(phrase)
        for passage in sorted(self.passages, key=lambda passage: not passage.narrated):
            if wanted and wanted in as_said(passage.text):
                holders = (s.id for s in passage.sentences if wanted in as_said(s.text))
                return passage.id, next(holders, None)
        raise EarmarkError(f"No passage holds the phrase {phrase!r}.")

    def matches(self, stems: Sequence[str]) -> list[tuple[Passage, float]]:
        """The passages that hold any of these words, best first, with their BM25 scores."""
        if not self._searched or not (known := [s for s in stems if s in self._bm25.vocab_dict]):
            return []
        scores = self._bm25.get_scores(known)
        best = (-scores).argsort(kind="stable")[: int((scores > 0).sum())]
        return [(self._searched[place], float(scores[place])) for place in best]

    @cached_property
    def _searched(self) -> list[Passage]:
        return [p for p in self.body if p.kind not in ("heading", "title") and p.text.strip()]

    @cached_property
    def _bm25(self) -> bm25s.BM25:
        index = bm25s.BM25()
        # The passage's id keeps one with no content word from being empty.
        texts = [[f"#{p.id}", *content_stems(f"{p.section} {p.text}")] for p in self._searched]
        index.index(texts, show_progress=False)
        return index
