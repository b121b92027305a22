"""From a document's blocks to passages of sentences, each with its place and its spoken form."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from earmark.paper import Box, Passage, Sentence
from earmark.spoken import spoken_form
from earmark_ingest.citations import Citations
from earmark_ingest.cutting import Range, cut_block
from earmark_ingest.document import Block, Document
from earmark_ingest.wording import before_code, say_equation, say_heading

_BULLET = re.compile(r"[-–—*•·∙◦▪■●○‣⁃]\s")
_HEADINGS = ("title", "heading")


def to_passages(document: Document) -> list[Passage]:
    pieces = [(block, ranges) for block in document.blocks for ranges in cut_block(block)]
    named = {f"p{number}": piece for number, piece in enumerate(pieces, 1)}
    citations = Citations(
        [(name, block.kind, _text(block, ranges)) for name, (block, ranges) in named.items()]
    )
    passages = [_passage(name, block, ranges, citations) for name, (block, ranges) in named.items()]
    for passage, following in pairwise(passages):
        if following.kind == "code" and passage.kind == "paragraph":
            passage.sentences[-1].spoken = before_code(passage.sentences[-1].spoken)
    return passages


def _text(block: Block, ranges: Sequence[Range]) -> str:
    return block.text[ranges[0][0] : ranges[-1][1]]


def _passage(name: str, block: Block, ranges: Sequence[Range], citations: Citations) -> Passage:
    sentences, cited = [], []
    for number, (start, end) in enumerate(ranges, 1):
        text = block.text[start:end]
        spoken, entries = _say(block, text, citations)
        boxes = list(_boxes(block, start, end))
        page = boxes[0].page if boxes else block.page
        sentences.append(
            Sentence(id=f"{name}s{number}", text=text, spoken=spoken, page=page, boxes=boxes)
        )
        cited += entries
    return Passage(
        id=name,
        kind=block.kind,
        section=block.section,
        page=sentences[0].page,
        text=_text(block, ranges),
        narrated=block.narrated,
        level=block.level,
        references=list(dict.fromkeys(cited)),
        sentences=sentences,
    )


def _say(block: Block, text: str, citations: Citations) -> tuple[str, list[str]]:
    """A sentence's spoken form, and the reference entries that it cites."""
    if block.kind == "equation":
        return say_equation(block), []
    if block.kind in ("reference", "code"):
        return spoken_form(text), []
    bare, cited = citations.remove(text[2:].lstrip() if _BULLET.match(text) else text)
    return say_heading(bare, block.kind) if block.kind in _HEADINGS else spoken_form(bare), cited


def _boxes(block: Block, start: int, end: int) -> Iterator[Box]:
    """A box a line. Where a sentence has part of a span, it has that share of its width."""
    line: Box | None = None
    for span in block.spans:
        if span.end <= start or span.start >= end or span.start == span.end:
            continue
        box = span.box
        if span.start < start or span.end > end:
            step = (box.right - box.left) / (span.end - span.start)
            left = box.left + step * max(start - span.start, 0)
            right = box.right - step * max(span.end - end, 0)
            box = Box(box.page, round(left, 4), box.top, round(right, 4), box.bottom)
        if line and _continues(line, box):
            top, bottom = min(line.top, box.top), max(line.bottom, box.bottom)
            box = Box(line.page, line.left, top, box.right, bottom)
        elif line:
            yield line
        line = box
    if line:
        yield line


def _continues(line: Box, box: Box) -> bool:
    middle = (box.top + box.bottom) / 2
    return box.page == line.page and line.top < middle < line.bottom and box.left >= line.left
