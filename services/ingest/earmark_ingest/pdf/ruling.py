"""Tables that are known only by their rules, whose cells can be whole sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.mathematics import words_in
from earmark_ingest.pdf.page import Line, Rect, around, holds, shared_height, shared_width
from earmark_ingest.pdf.patches import Patch, fills_column, reaching_into, with_table
from earmark_ingest.pdf.rows import rows_of
from earmark_ingest.pdf.table_notes import claim_table_notes


def claim_ruled_tables(patches: list[Patch], body: Body) -> list[Patch]:
    """Between rules of one length, cells side by side and no paragraph."""
    for bands in bands_of(patches[0].page.rules if patches else (), body):
        ruled = [(band, _holds_cells(band, patches, body)) for band in bands]
        for is_table, run in groupby(ruled, lambda pair: pair[1]):
            area = around([band for band, _ in run])
            cells = [p for p in patches if is_table and p.role is None and holds(area, p)]
            if cells:
                patches = with_table(patches, cells)
                claim_table_notes(patches[-1], patches, body)
    return patches


def claim_headed_tables(patches: list[Patch], body: Body) -> list[Patch]:
    """A narrow table can have one rule, under its heads."""
    rules = patches[0].page.rules if patches else ()
    for rule in [r for r in rules if 6 * body.size < r.right - r.left < 0.8 * body.width][:20]:
        within = [p for p in patches if rule.left - 1 < p.left and p.right < rule.right + 1]
        cells = _hanging_from(rule, [p for p in within if p.role in (None, "code")], body)
        if _has_heads(rule, [line for cell in cells for line in cell.lines]):
            patches = with_table(patches, cells)
    return patches


def _hanging_from(rule: Rect, patches: Sequence[Patch], body: Body) -> list[Patch]:
    cells, edge = [], rule.top
    for patch in sorted(patches, key=lambda patch: patch.top):
        if patch.bottom > rule.top - body.size / 2 and patch.top < edge + 0.7 * body.size:
            cells.append(patch)
            edge = max(edge, patch.bottom)
    return cells


def _has_heads(rule: Rect, lines: Sequence[Line]) -> bool:
    """One row of words over the rule, each with a cell right under it."""
    rows = rows_of(lines)
    if len(rows) < 2 or not rows[0][0].base < rule.top < rows[1][0].base:
        return False
    return len(rows[0]) > 1 and all(
        words_in(head.runs, head.size) and any(abs(cell.left - head.left) < 1 for cell in rows[1])
        for head in rows[0]
    )


def ruled_beside(caption: Patch, patches: Sequence[Patch], body: Body, down: bool) -> list[Patch]:
    """All that stands between the rules of one length which start at a table's caption."""
    for bands in bands_of(caption.page.rules, body):
        clear = [b for b in bands if shared_width(b, caption) > 0 and not holds(b, caption)]
        side = [band for band in clear if (band.top > caption.top) == down]
        side = side if down else side[::-1]
        if side and shared_height(side[0], caption) > -2.5 * body.size:
            ruled = list(takewhile(lambda band: _is_free(band, patches, body), side))
            # Two rules alone could be the table's first and the page's last.
            if len(ruled) > 1:
                return [p for p in patches if p.role is None and holds(around(ruled), p)]
    return []


def _is_free(band: Rect, patches: Sequence[Patch], body: Body) -> bool:
    inside = reaching_into(band, patches)
    is_crossed = any(max(band.left - p.left, p.right - band.right) > body.size for p in inside)
    return bool(inside) and not (is_crossed or any(p.role or fills_column(p, body) for p in inside))


def bands_of(rules: Sequence[Rect], body: Body) -> Iterator[list[Rect]]:
    """For each length of rule, the spaces between one and the next."""
    alike: dict[tuple[int, int], list[Rect]] = defaultdict(list)
    for rule in _whole(rules):
        if rule.right - rule.left > 0.5 * body.width:
            alike[round(rule.left / 4), round(rule.right / 4)].append(rule)
    for stack in alike.values():
        bands = (upper._replace(bottom=lower.top) for upper, lower in pairwise(stack))
        yield [band for band in bands if band.bottom - band.top > 0.6 * body.size]


def _whole(rules: Sequence[Rect]) -> list[Rect]:
    """Word processors draw a rule a cell at a time."""
    whole: list[Rect] = []
    for rule in sorted(rules, key=lambda rule: (round(rule.top), rule.left)):
        if whole and abs(rule.top - whole[-1].top) < 1 and shared_width(rule, whole[-1]) > -2:
            whole[-1] = around([whole[-1], rule])
        else:
            whole.append(rule)
    return whole


def _holds_cells(band: Rect, patches: Sequence[Patch], body: Body) -> bool:
    inside = reaching_into(band, patches)
    if any(p.role or (p.width > 0.8 * body.width and len(p.lines) > 2) for p in inside):
        return False
    lines = [line for patch in inside for line in patch.lines if holds(band, line)]
    if any(line.font.maths or line.right > band.right + 3 for line in lines):
        return False
    short = [line for line in lines if line.right - line.left < 0.3 * (band.right - band.left)]
    in_rows = sum(
        any(shared_height(cell, line) > -2 and shared_width(cell, line) < 0 for line in lines)
        for cell in short
    )
    return in_rows > len(lines) / 8
