"""What a reader of any format makes of a file, before it is cut into sentences."""

from dataclasses import dataclass, field
from typing import NamedTuple

from earmark.errors import EarmarkError
from earmark.paper import Box, Kind, Notice, PageSize


class UnreadableError(EarmarkError):
    """The file cannot become a paper, and trying again will not help."""


class Span(NamedTuple):
    """Where `Block.text[start:end]`, all or part of one line, is printed."""

    start: int
    end: int
    box: Box


@dataclass(slots=True)
class Block:
    """A whole paragraph or its like, rejoined across lines, columns and pages.

    Its text uses the notation of `earmark.paper`. A table has a line a row, each cell after its
    header: "Model: ByteNet; BLEU: 23.75".
    """

    kind: Kind
    text: str
    page: int = 1
    spans: list[Span] = field(default_factory=list)
    level: int = 0
    """A heading's depth, from 1."""
    label: str = ""
    """An equation's printed number, without its brackets."""
    flat: bool = True
    """False for an equation with stacked parts, which its text does not give rightly."""
    section: str = ""
    narrated: bool = True


@dataclass(slots=True)
class Document:
    title: str
    blocks: list[Block]
    """In reading order, the title first."""
    authors: list[str] = field(default_factory=list)
    pages: list[PageSize] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
