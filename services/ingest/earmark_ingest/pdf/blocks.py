"""Patches written out as blocks, with the place of each line."""

from collections.abc import Iterable, Sequence

from earmark.paper import Kind
from earmark_ingest.document import Block, Span
from earmark_ingest.pdf.fonts import is_extension
from earmark_ingest.pdf.hyphens import Hyphens
from earmark_ingest.pdf.page import Area, Line, Page, Run, around, shared_width
from earmark_ingest.pdf.patches import Patch
from earmark_ingest.pdf.pictured import with_pictures_named
from earmark_ingest.pdf.rows import read_table, rows_of
from earmark_ingest.pdf.wording import EQUATION_NUMBER


def to_block(group: Sequence[Patch], hyphens: Hyphens) -> Block:
    first = group[0]
    lines = [line for patch in group for line in patch.lines]
    if first.role == "table":
        return _of_rows("table", read_table(lines), first.page)
    if first.role == "code":
        rows = ((" ".join(line.text for line in row), around(row)) for row in rows_of(lines))
        return _of_rows("code", rows, first.page)
    if first.role == "equation":
        return _equation(first)
    block = _of_lines(first.role or "paragraph", lines, hyphens)
    block.level = first.level
    return block


def byline_block(names: Sequence[str], bylines: Sequence[Patch]) -> Block:
    """One list of names, however they are spread over the page."""
    return _of_rows("authors", [(", ".join(names), around(bylines))], bylines[0].page)


def _of_lines(kind: Kind, lines: Sequence[Line], hyphens: Hyphens) -> Block:
    parts, spans, start = [], [], 0
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        cut, joint = hyphens.joint(line.text, following.text) if following else (0, "")
        text = with_pictures_named(line.text[:-cut] if cut else line.text)
        spans.append(Span(start, start + len(text), line.page.box(line)))
        parts += [text, joint]
        start += len(text) + len(joint)
    return Block(kind, "".join(parts), lines[0].page.number, spans)


def _of_rows(kind: Kind, rows: Iterable[tuple[str, Area]], page: Page) -> Block:
    texts, spans, start = [], [], 0
    for printed, area in rows:
        text = with_pictures_named(printed)
        texts.append(text)
        spans.append(Span(start, start + len(text), page.box(area)))
        start += len(text) + 1
    return Block(kind, "\n".join(texts), page.number, spans)


def _equation(patch: Patch) -> Block:
    label, texts = "", []
    for line in sorted(patch.lines, key=lambda line: line.order):
        number = EQUATION_NUMBER.search(line.text)
        is_number = number and (
            not number.start() or line.runs[-1].left > patch.right - 4 * line.size
        )
        if number and is_number:
            label = label or number[1]
        texts.append(line.text[: number.start()] if number and is_number else line.text)
    parts = [text for text in texts if text]
    text = with_pictures_named(" ".join(parts) or patch.text)
    is_ruled = any(
        patch.top < rule.top < patch.bottom and patch.left <= rule.left <= patch.right
        for rule in patch.page.rules
    )
    is_whole = all(_is_trusted(run) for line in patch.lines for run in line.runs)
    spans = [Span(0, len(text), patch.page.box(patch))]
    flat = len(parts) == 1 and is_whole and not (is_ruled or any(map(_has_limits, patch.lines)))
    return Block("equation", text, patch.page.number, spans, label=label, flat=flat)


def _has_limits(line: Line) -> bool:
    """Whether small type stands right under or over its words, as it does with "lim"."""
    words = [run for run in line.runs if run.size >= line.size and len(run.text) > 2]
    small = [run for run in line.runs if run.size < 0.85 * line.size]
    return any(shared_width(word, run) > run.size / 2 for word in words for run in small)


def _is_trusted(run: Run) -> bool:
    """OCR and bitmap fonts, which have no names, and TeX's rarer fonts give signs as letters."""
    name = run.font.name
    is_rare = name.startswith(("MSAM", "MSBM")) and run.text.isascii() and not run.text.isupper()
    return bool(name) and run.text.isprintable() and not (is_extension(name) or is_rare)
