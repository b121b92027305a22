"""Runs that stand side by side, on their way to becoming lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from earmark_ingest.pdf.notation import is_tall
from earmark_ingest.pdf.page import Run

_WORD_GAP = 0.8
"""In ems. A wider gap may be a gutter or part two cells, unless the lines around say otherwise."""
_SPACE = 0.12


@dataclass(slots=True, eq=False)
class Piece:
    runs: list[Run]
    left: float
    right: float
    base: float
    size: float
    order: int

    def absorb(self, other: "Piece") -> None:
        """`other` is on the same baseline, and starts no further left."""
        if other.left < self.right - self.size:
            # Some files make bold type by printing it twice.
            printed = {(run.text.strip(), round(run.left / 3)) for run in self.runs}
            new = [r for r in other.runs if (r.text.strip(), round(r.left / 3)) not in printed]
            self.runs = left_to_right(self.runs + new)
        else:
            self.runs += [spaced(other.runs[0], self.right), *other.runs[1:]]
        self.right = max(self.right, other.right)


def spaced(run: Run, edge: float) -> Run:
    """With a space before it if, and only if, it stands clear of `edge`."""
    return run._replace(text=" " * (run.left - edge > _SPACE * run.size) + run.text.lstrip())


def left_to_right(runs: Sequence[Run]) -> list[Run]:
    """Equation editors draw a formula's letters, signs and brackets each in a pass of their own."""
    first, *others = sorted(runs, key=lambda run: run.left)
    ordered, edge = [first], first.right
    for run in others:
        ordered.append(spaced(run, edge))
        edge = max(edge, run.right)
    return ordered


def chain(runs: Sequence[Run]) -> Iterator[Piece]:
    """Runs that are drawn one after another, side by side."""
    piece = None
    for order, run in enumerate(runs):
        _, left, right, base, size, _, _ = run
        if piece and _extends(piece, run):
            piece.runs.append(run)
            if right > piece.right:
                piece.right = right
            if size > piece.size * 1.1 and not is_tall(run):
                piece.base, piece.size = base, size
        else:
            if piece:
                yield piece
            piece = Piece([run], left, right, base, size, order)
    if piece:
        yield piece


def _extends(piece: Piece, run: Run) -> bool:
    size = piece.size if piece.size > run.size else run.size
    gap = run.left - piece.right
    if gap > _WORD_GAP * size or run.left < piece.left - 0.3 * size or gap < -6 * size:
        return False
    if (piece.size > 1.9 * run.size and len(run.text) > 8) or run.size > 2.2 * piece.size:
        return False
    if abs(run.base - piece.base) < 0.62 * size:
        return True
    last = piece.runs[-1]
    if _is_high_exponent(piece, run):
        return True
    is_script_of_script = run.size < last.size < 0.85 * size and abs(run.left - last.right) < 2
    return is_script_of_script and abs(run.base - last.base) < 0.62 * last.size


def _is_high_exponent(piece: Piece, run: Run) -> bool:
    """That of a tall bracket can be nearer to the line above than to its own."""
    last = piece.runs[-1]
    if run.size > 0.85 * piece.size or abs(run.left - last.right) > 2:
        return False
    is_first = last.text[-1] in ")]}" and 0 < piece.base - run.base < 1.3 * piece.size
    return is_first or run.base == last.base
