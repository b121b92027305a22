"""A table's cells, as rows that each repeat the column heads."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from statistics import median_high

from earmark_ingest.pdf.notation import write_line
from earmark_ingest.pdf.page import Line, Rect, around, centre, shared_width

_FIGURES = re.compile(r"[\W\d]*\d[\W\d]*")
_AMOUNT = re.compile(r"\W?(?!(?:19|20)\d\d\b)\d")
_MOST_HEAD_ROWS = 4

Row = list[Line]


def read_table(lines: Sequence[Line]) -> Iterator[tuple[str, Rect]]:
    """Each row's text, as "Model: ByteNet; BLEU: 23.75", and where it is."""
    rows = rows_of([cell for line in lines for cell in _cells(line)])
    columns = _columns(rows)
    count = _head_rows(rows)
    if _are_entries(rows[:count], columns):
        count = 0
    heads = _heads(rows[:count], columns)
    for row in _with_wrapped_cells(rows[count:], columns):
        texts: dict[int, list[str]] = defaultdict(list)
        labels = {}
        for cell in row:
            column = _column_of(cell, columns)
            texts[column].append(cell.text)
            labels[column] = _head_over(cell, columns, heads) or heads[column]
        pairs = [(labels[column], " ".join(texts[column])) for column in sorted(texts)]
        said = (f"{head}: {text}" if head and len(pairs) > 1 else text for head, text in pairs)
        yield "; ".join(said), around(row)


def rows_of(lines: Sequence[Line]) -> list[Row]:
    rows: list[Row] = []
    for line in sorted(lines, key=lambda line: line.base):
        if not rows or line.base - rows[-1][0].base > 0.45 * line.size:
            rows.append([])
        rows[-1].append(line)
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _cells(line: Line) -> Iterator[Line]:
    """Close cells can have been taken for one line."""
    runs = line.runs
    gaps = (i for i in range(1, len(runs)) if runs[i].left - runs[i - 1].right > 0.6 * line.size)
    cuts = [0, *gaps, len(runs)]
    if len(cuts) == 2:
        yield line
        return
    for start, end in pairwise(cuts):
        part = runs[start:end]
        if text := write_line(part, line.base, line.size):
            yield replace(line, text=text, left=part[0].left, right=part[-1].right, runs=part)


def _columns(rows: Sequence[Row]) -> list[Rect]:
    """From the fullest rows, since the others have cells that span columns."""
    usual = median_high([len(row) for row in rows if len(row) > 1] or [1])
    columns: list[Rect] = []
    for row in sorted((row for row in rows if len(row) >= min(usual, 2)), key=len, reverse=True):
        for cell in row:
            touched = [index for index, area in enumerate(columns) if shared_width(area, cell) > 0]
            if not touched:
                columns.append(around([cell]))
            elif len(touched) == 1 and len(row) >= usual:
                columns[touched[0]] = around([columns[touched[0]], cell])
    return sorted(columns)


def _column_of(cell: Line, columns: Sequence[Rect]) -> int:
    if cell.left < columns[0].right:
        return 0
    return max(range(len(columns)), key=lambda index: shared_width(columns[index], cell))


def _head_rows(rows: Sequence[Row]) -> int:
    """Those above the first rule across the table, or else above the first figures."""
    if len(rows) < 2:
        return 0
    area, rules = around([cell for row in rows for cell in row]), rows[0][0].page.rules
    for count, (upper, lower) in enumerate(pairwise(rows[: _MOST_HEAD_ROWS + 2]), 1):
        between = [rule for rule in rules if upper[0].base < rule.top < lower[0].base - 2]
        ruled = sum(max(shared_width(rule, area), 0) for rule in between)
        if ruled > 0.9 * (area.right - area.left) and any(len(row) > 1 for row in rows[:count]):
            return count
    for count, row in enumerate(rows[: _MOST_HEAD_ROWS + 1]):
        if any(_FIGURES.fullmatch(cell.text) for cell in row[1:]):
            return max(count - (count > 1 and len(rows[count - 1]) == 1), 1)
    return 1


def _are_entries(rows: Sequence[Row], columns: Sequence[Rect]) -> bool:
    """A list of names and amounts has no heads, though rules may part it into groups."""
    amounts = all(_AMOUNT.match(cell.text) for row in rows for cell in row[1:])
    is_full = all(len(row) == len(columns) > 1 for row in rows)
    return amounts and is_full and (len(rows) > 1 or len(columns) == 2)


def _heads(rows: Sequence[Row], columns: Sequence[Rect]) -> list[str]:
    """A head over several columns goes to each of them."""
    heads: list[list[str]] = [[] for _ in columns]
    for row in rows:
        for cell in row:
            span = _span(cell, row, columns, is_last=row is rows[-1])
            under = [
                i for i, column in enumerate(columns) if span.left <= centre(column) <= span.right
            ]
            for index in under if len(under) > 1 else [_column_of(cell, columns)]:
                heads[index].append(cell.text)
    return [" ".join(parts) for parts in heads]


def _span(cell: Line, row: Row, columns: Sequence[Rect], is_last: bool) -> Rect:
    """The rule under a head shows its span. Without one, it is centred over its columns."""
    for rule in cell.page.rules:
        is_under = 0 < rule.top - cell.base < cell.size and shared_width(rule, cell) > 0
        is_partial = is_under and not is_last and rule.left > columns[0].right
        if is_partial and sum(shared_width(rule, other) > 0 for other in row) == 1:
            return rule
    middle = centre(cell)
    if is_last or any(abs(centre(c) - middle) < 3 or abs(c.left - cell.left) < 2 for c in columns):
        return around([cell])
    nearest = sorted(columns[1:], key=lambda column: abs(centre(column) - middle))[:2]
    is_between = len(nearest) == 2 and abs(centre(around(nearest)) - middle) < cell.size
    return around([cell, *nearest]) if is_between else around([cell])


def _with_wrapped_cells(rows: Sequence[Row], columns: Sequence[Rect]) -> list[Row]:
    joined: list[Row] = []
    for row in rows:
        is_partial = len(row) < len(columns) or all(cell.text[0].islower() for cell in row)
        is_wrap = (
            row[0].text[0].islower() or row[0].text[0] == "(" or _column_of(row[0], columns) > 0
        )
        has_figures = any(_FIGURES.fullmatch(c.text) and c.text[0] not in "([" for c in row)
        is_close = bool(joined) and row[0].base - joined[-1][-1].base < 1.35 * row[0].size
        if is_close and is_partial and is_wrap and not has_figures:
            joined[-1] += row
        else:
            joined.append(list(row))
    return joined


def _head_over(cell: Line, columns: Sequence[Rect], heads: Sequence[str]) -> str:
    """What the heads of two columns share, for a cell that is centred between them."""
    for (left, one), (right, other) in pairwise(zip(columns, heads, strict=True)):
        if left.right - 2 < centre(cell) < right.left + 2 and cell.left < left.right < cell.right:
            shared = takewhile(
                lambda pair: pair[0] == pair[1], zip(one.split(), other.split(), strict=False)
            )
            return " ".join(word for word, _ in shared)
    return ""
