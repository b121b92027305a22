"""Formulas within a line of text, whose parts stand above and below it or are drawn later."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from earmark_ingest.pdf.mathematics import words_in
from earmark_ingest.pdf.page import Run, shared_width
from earmark_ingest.pdf.pieces import Piece, spaced

# In ems.
_REACH = 1.0
_TOUCHING = 0.7
_LEVEL = 0.3
_LONGEST_PART = 12

_MOST_PIECES = 600
"""On a page. More are a table or a plot."""


def with_inline_formulas(pieces: list[Piece]) -> list[Piece]:
    """Each line of words takes in what touches it. `pieces` are from the top of the page down."""
    if len(pieces) > _MOST_PIECES:
        return pieces
    bases = [piece.base for piece in pieces]
    taken: set[Piece] = set()
    for line in pieces:
        top, bottom = line.base - _REACH * line.size, line.base + _REACH * line.size
        near = pieces[bisect_left(bases, top) : bisect_right(bases, bottom)]
        if len(near) > 1 and line not in taken:
            others = [piece for piece in near if piece is not line]
            if any(_touches(line, other) for other in others) and _count_words(line) > 1:
                _gather(line, others, pieces, taken)
    return [piece for piece in pieces if piece not in taken]


def _gather(line: Piece, near: Sequence[Piece], page: Sequence[Piece], taken: set[Piece]) -> None:
    """The words beyond a formula are reached through its parts."""
    parts = [part for part in near if part not in taken and _may_belong(part, line, page)]
    has_grown = False
    while True:
        touching = (part for part in parts if _touches(line, part) and not _collides(line, part))
        part = next((part for part in touching if has_grown or _opens_formula(line, part)), None)
        if part is None:
            return
        _insert(part, line)
        parts.remove(part)
        taken.add(part)
        has_grown = True


def _opens_formula(line: Piece, part: Piece) -> bool:
    """A denominator that is wider than its numerator is drawn with the words that follow it."""
    first = part.runs[0]
    is_lowered = first.size < 0.85 * part.size and first.base > part.base + 0.15 * part.size
    return (is_lowered and part.left > line.left) or not _count_words(part)


def _count_words(piece: Piece) -> int:
    return len(words_in(piece.runs, piece.size))


def _touches(line: Piece, part: Piece, reach: float = _TOUCHING) -> bool:
    return part.left < line.right + reach * line.size and part.right > line.left - reach * line.size


def _may_belong(part: Piece, line: Piece, page: Sequence[Piece]) -> bool:
    """It is level with the line, or is short, has no words and is nearer to no other line."""
    if part.size > 1.6 * line.size or part.runs[0].inset != line.runs[0].inset:
        return False
    rise = abs(part.base - line.base)
    if rise < _LEVEL * line.size:
        return True
    if part.right - part.left > _LONGEST_PART * line.size or _count_words(part):
        return False
    if part.runs[0].font.mono:
        return False
    return not any(
        abs(part.base - other.base) < rise - 1 and _touches(other, part, 3) and _count_words(other)
        for other in page
        if other.size > 0.9 * line.size
    )


def _collides(line: Piece, part: Piece) -> bool:
    """Whether it is over or under the line's own letters, or is the same type printed again."""
    own = [run for run in line.runs if _is_on(line, run) and any(map(str.isalnum, run.text))]
    return any(
        shared_width(run, other) > 0.3 * other.size and any(map(str.isalnum, other.text))
        for run in own
        for other in part.runs
    )


def _is_on(line: Piece, run: Run) -> bool:
    return abs(run.base - line.base) < 0.5


def _insert(part: Piece, line: Piece) -> None:
    """In its place from left to right, but after what it is stacked with."""
    runs = line.runs
    is_first = part.left < line.left - line.size
    later = (
        index
        for index, run in enumerate(runs)
        if is_first or run.left > (part.left if _is_on(line, run) else part.right - 1)
    )
    index = next(later, len(runs))
    edge = max((run.right for run in runs[:index]), default=part.left)
    after = [spaced(run, max(edge, part.right)) for run in runs[index : index + 1]]
    runs[index : index + 1] = [spaced(part.runs[0], edge), *part.runs[1:], *after]
    line.left, line.right = min(line.left, part.left), max(line.right, part.right)
