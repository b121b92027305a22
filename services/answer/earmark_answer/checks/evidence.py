"""What a sentence is checked against."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from earmark.figures import Figure
from earmark.paper import Passage
from earmark.sentences import split_sentences
from earmark.spoken.latex import from_latex
from earmark_answer.checks.statement import Statement
from earmark_answer.index import PaperIndex
from earmark_answer.labels import Label


class Mention(NamedTuple):
    figure: Figure
    sentence: Statement


@dataclass(frozen=True)
class Evidence:
    passages: Sequence[str]
    question: str = ""
    headings: str = ""
    background: str = ""
    """The title and abstract. A passage says "our model" where an answer gives its name."""
    paper_labels: frozenset[Label] = frozenset()

    @classmethod
    def from_paper(cls, paper: PaperIndex, cited: Sequence[Passage], question: str) -> Self:
        return cls(
            passages=[passage.text for passage in cited],
            question=question,
            headings="\n".join(dict.fromkeys(passage.section for passage in cited)),
            background="\n".join([paper.title, *(passage.text for passage in paper.abstract)]),
            paper_labels=paper.labels,
        )

    @cached_property
    def sentences(self) -> list[Statement]:
        return [sentence for passage in self.passages for sentence in statements(passage)]

    @cached_property
    def mentions(self) -> list[Mention]:
        return [Mention(f, sentence) for sentence in self.sentences for f in sentence.figures]

    @cached_property
    def labels(self) -> frozenset[Label]:
        own = {label for sentence in self.sentences for label, _, _ in sentence.labels}
        return self.paper_labels | own


@lru_cache(maxsize=256)
def statements(passage: str) -> list[Statement]:
    lines = from_latex(passage).splitlines()
    return [Statement(sentence) for line in lines for sentence in split_sentences(line)]
