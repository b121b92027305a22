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
from earmark_answer.words import content_stems


class Mention(NamedTuple):
    figure: Figure
    sentence: Statement


@dataclass(frozen=True)
class Evidence:
    passages: Sequence[str]
    question: str = ""
    headings: str = ""
    paper: PaperIndex | None = None

    @classmethod
    def from_paper(cls, paper: PaperIndex, cited: Sequence[Passage], question: str) -> Self:
        headings = "\n".join(dict.fromkeys(passage.section for passage in cited))
        return cls([passage.text for passage in cited], question, headings, paper)

    @property
    def title(self) -> str:
        return self.paper.title if self.paper else ""

    @property
    def abstract(self) -> str:
        """A passage says "our model" where an answer gives the name that is found here."""
        return "\n".join(passage.text for passage in self.paper.opening) if self.paper else ""

    @cached_property
    def sentences(self) -> list[Statement]:
        return [sentence for passage in self.passages for sentence in statements(passage)]

    @cached_property
    def mentions(self) -> list[Mention]:
        return [Mention(f, sentence) for sentence in self.sentences for f in sentence.figures]

    @cached_property
    def known(self) -> str:
        """All the text whose names a sentence may use freely."""
        return "\n".join(
            [*(s.text for s in self.sentences), self.headings, self.title, self.abstract]
        )

    def has_elsewhere(self, name: str) -> bool:
        """Whether a passage that was not cited has a name. With no paper, the question serves."""
        elsewhere = self.paper.vocabulary if self.paper else content_stems(self.question)
        return all(word in elsewhere for word in content_stems(name))

    @cached_property
    def labels(self) -> frozenset[Label]:
        own = {label for sentence in self.sentences for label, _, _ in sentence.labels}
        return (self.paper.labels if self.paper else frozenset()) | own


@lru_cache(maxsize=256)
def statements(passage: str) -> list[Statement]:
    lines = from_latex(passage).splitlines()
    return [Statement(sentence) for line in lines for sentence in split_sentences(line)]
