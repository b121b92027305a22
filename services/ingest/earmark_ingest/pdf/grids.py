"""Tables that have no caption beside them, such as those continued from another page."""

from collections.abc import Sequence
from itertools import pairwise

from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.page import Line, Rect, around, centre, holds, shared_width
from earmark_ingest.pdf.patches import Patch, is_running_text, with_table
from earmark_ingest.pdf.rows import Row, rows_of
from earmark_ingest.pdf.table_notes import claim_table_notes

_FEWEST_ROWS = 3


def claim_grids(patches: list[Patch], body: Body) -> list[Patch]:
    """Rows of short cells that line up, with no running text between them."""
    free = [patch for patch in patches if patch.role is None]
    narrow = {line for patch in free if patch.width < 0.5 * body.width for line in patch.lines}
    if len(narrow) < 2 * _FEWEST_ROWS:
        return patches
    text = [patch for patch in free if _is_text(patch, body)]
    cells = [line for patch in free if patch not in text for line in patch.lines]
    rows = [[cell for cell in row if not _is_heading(cell, row, text)] for row in rows_of(cells)]
    for run in _runs([row for row in rows if _is_tabular(row, narrow)], text, body):
        lines = [line for row in run for line in row]
        if len(run) >= _FEWEST_ROWS and _line_up(run) and not _is_mathematics(lines):
            area = around(lines)
            area = area._replace(top=area.top - body.size, bottom=area.bottom + body.size)
            inside = [p for p in patches if p.role is None and p not in text and holds(area, p)]
            if inside:
                patches = with_table(patches, inside)
                claim_table_notes(patches[-1], patches, body)
    return patches


def _is_text(patch: Patch, body: Body) -> bool:
    is_paragraph = patch.is_prose and len(patch.lines) > 1 and patch.width > 0.9 * body.width
    return is_paragraph or (is_running_text(patch, body) and patch.font == body.font)


def _is_heading(cell: Line, row: Row, text: Sequence[Patch]) -> bool:
    """Alone in its column, just over text, and only by chance level with cells in the next."""
    return any(
        0 < patch.top - cell.bottom < 3 * cell.size
        and [other for other in row if shared_width(other, patch) > 0] == [cell]
        for patch in text
    )


def _is_tabular(row: Row, narrow: set[Line]) -> bool:
    count = sum(cell in narrow for cell in row)
    if len(row) < 2 or not count:
        return False
    is_ruled = any(
        0 < row[0].base - rule.top < 2 * row[0].size and shared_width(rule, row[0]) > 5
        for rule in row[0].page.rules
    )
    return is_ruled or (len(row) > 2 and count > 1)


def _runs(rows: Sequence[Row], text: Sequence[Patch], body: Body) -> list[list[Row]]:
    runs: list[list[Row]] = []
    for row in rows:
        run = next((run for run in runs[-3:] if _follows(run[-1], row, text, body)), None)
        if run is None:
            runs.append(run := [])
        run.append(row)
    return runs


def _follows(upper: Row, row: Row, text: Sequence[Patch], body: Body) -> bool:
    above, below = around(upper), around(row)
    if shared_width(above, below) <= 0 or below.top - above.bottom > 7 * body.size:
        return False
    between = Rect(below.left, above.top, below.right, below.bottom)
    return not any(
        shared_width(patch, between) > 0 and between.top < patch.top < between.bottom
        for patch in text
    )


def _line_up(rows: Sequence[Row]) -> bool:
    def is_under(cell: Line, upper: Line) -> bool:
        offsets = cell.left - upper.left, cell.right - upper.right, centre(cell) - centre(upper)
        return min(map(abs, offsets)) < 2

    aligned = sum(
        any(is_under(cell, upper) for cell in row[1:] for upper in above[1:])
        for above, row in pairwise(rows)
    )
    return aligned >= 0.6 * (len(rows) - 1)


def _is_mathematics(lines: Sequence[Line]) -> bool:
    signs = sum("=" in line.text or any(run.font.maths for run in line.runs) for line in lines)
    return signs > 0.3 * len(lines)
