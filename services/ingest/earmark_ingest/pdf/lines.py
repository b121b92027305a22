"""From runs to lines."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from earmark_ingest.pdf.inline import with_inline_formulas
from earmark_ingest.pdf.line_numbers import without_line_numbers
from earmark_ingest.pdf.notation import is_tall, write_line
from earmark_ingest.pdf.page import Font, Line, Page, Run
from earmark_ingest.pdf.pieces import Piece, chain, left_to_right
from earmark_ingest.pdf.roots import with_roots

# In ems.
_LABEL_GAP = 4
_WIDEST_GAP = 12
_ASCENT, _DESCENT = 0.78, 0.22

_LABEL = re.compile(
    r"\W|\(?(?:\d{1,3}(?:\.\d{1,2})*|[A-Za-z](?:\.\d+)*|[IVXivx]{1,4})[.):]?|\[[^\[\]]{1,12}\]"
)
_WORD = re.compile(r"[a-z]{2}|[A-Z][a-z]+,$")


def find_lines(page: Page) -> list[Line]:
    """From the top of the page down."""
    runs = with_roots(without_line_numbers(page.runs), page.rules, page.pictures)
    pieces = sorted(_with_loose_lines(list(chain(runs))), key=lambda piece: piece.base)
    pieces = with_inline_formulas(_with_drop_capitals(pieces))
    lines = [_line(piece, page) for piece in _bridge(pieces)]
    return sorted((line for line in lines if line.text), key=lambda line: line.base)


def _with_loose_lines(pieces: list[Piece]) -> Iterator[Piece]:
    """In a narrow column, justification can space the words of several lines like cells."""
    rows: list[list[Piece]] = []
    for piece in pieces:
        if not rows or abs(piece.base - rows[-1][-1].base) > 1 or piece.left < rows[-1][-1].right:
            rows.append([])
        rows[-1].append(piece)
    for index, row in enumerate(rows):
        if len(row) > 1 and _is_justified(row, rows[max(index - 5, 0) : index + 6]):
            for piece in row[1:]:
                row[0].absorb(piece)
            yield row[0]
        else:
            yield from row


def _is_justified(row: Sequence[Piece], near: Sequence[Sequence[Piece]]) -> bool:
    """Single words, evenly spaced. A few must also reach the margins of an unbroken line."""
    first, last = row[0], row[-1]
    gaps = [(after.left - before.right) / first.size for before, after in pairwise(row)]
    if max(gaps) - min(gaps) > 0.3 or max(gaps) > _WIDEST_GAP:
        return False
    words = [run.text.strip() for piece in row for run in piece.runs]
    small = sum(bool(_WORD.match(word)) for word in words)
    if not small or any(" " in word for word in words):
        return False
    return (small > 3 and max(gaps) - min(gaps) < 0.05 and max(gaps) < 2) or any(
        not others
        and abs(line.right - last.right) < 1
        and -1 < first.left - line.left < 3 * line.size
        and abs(line.size - first.size) < 0.2
        for line, *others in near
    )


def _with_drop_capitals(pieces: list[Piece]) -> list[Piece]:
    """A tall capital belongs to the first of the lines beside it."""
    for capital in [piece for piece in pieces if piece.size > 16 and len(piece.runs) == 1]:
        letter = capital.runs[0].text.strip()
        if len(letter.lstrip('“‘"')) != 1 or not letter.isupper():
            continue
        beside = (
            piece
            for piece in pieces
            if piece.size < capital.size / 1.7
            and -0.3 * capital.size < piece.left - capital.right < 1.5 * piece.size
            and -2 < capital.base - piece.base < 0.8 * capital.size
        )
        if first := next(beside, None):
            run = first.runs[0]
            first.runs[0] = run._replace(text=letter + run.text.lstrip())
            first.left = capital.left
            pieces.remove(capital)
    return pieces


def _bridge(pieces: list[Piece]) -> Iterator[Piece]:
    """Joins the pieces of a line that were drawn apart, or that justification has spread."""
    bases = [piece.base for piece in pieces]
    start = 0
    while start < len(pieces):
        end = bisect_right(bases, bases[start] + 0.3 * pieces[start].size, start)
        line, *others = sorted(pieces[start:end], key=lambda piece: piece.left)
        reach = 2.6 * line.size
        near = slice(bisect_left(bases, line.base - reach), bisect_right(bases, line.base + reach))
        for piece in others:
            if _is_same_line(line, piece, pieces[near]):
                line.absorb(piece)
            else:
                yield line
                line = piece
        yield line
        start = end


def _is_same_line(line: Piece, piece: Piece, near: Sequence[Piece]) -> bool:
    if line.runs[0].inset != piece.runs[0].inset:
        return False
    gap = (piece.left - line.right) / max(line.size, piece.size)
    if gap < 0.55:
        return gap > -1 or 0.6 < line.size / piece.size < 1.6
    if gap > _WIDEST_GAP or not 0.6 < line.size / piece.size < 1.3:
        return False
    follows = piece.order == line.order + len(line.runs)
    is_labelled = gap < _LABEL_GAP and _is_label(line) and any(map(str.isalpha, piece.runs[0].text))
    if is_labelled and (follows or not _ends_row(line, near)):
        return True
    if not follows:
        return False
    spanning = sum(other.left < line.right and other.right > piece.left for other in near)
    parted = sum(abs(other.left - piece.left) < 1 for other in near) - 1
    if gap > _LABEL_GAP:
        return spanning > parted + 2 and piece.runs[0].text.islower()
    return spanning > parted or (gap < 1.3 and not parted)


def _is_label(piece: Piece) -> bool:
    runs = piece.runs
    return len(runs) <= 3 and bool(_LABEL.fullmatch("".join(run.text for run in runs).strip()))


def _ends_row(label: Piece, near: Sequence[Piece]) -> bool:
    """An equation's number or a table's last cell is no label for the column beside it."""
    return label.runs[-1].text.endswith(")") or any(
        0 < label.left - other.right < label.size
        or (other.right < label.left and other.order + len(other.runs) == label.order)
        for other in near
    )


def _line(piece: Piece, page: Page) -> Line:
    runs = piece.runs
    main = runs[0] if len(runs) == 1 else _main_run(runs)
    base, size = main.base, main.size
    if len(runs) > 2 and _goes_back(runs, base, size):
        runs = left_to_right(runs)
    text = write_line(runs, base, size, page.rules)
    top, bottom = base - _ASCENT * size, base + _DESCENT * size
    return Line(
        text, piece.left, top, piece.right, bottom, base, size, main.font, runs, page, piece.order
    )


def _goes_back(runs: Sequence[Run], base: float, size: float) -> bool:
    lefts = [run.left for run in runs if run.size >= size and -0.5 < run.base - base < 0.5]
    return any(left < before - 1 for before, left in pairwise(lefts))


def _main_run(runs: Sequence[Run]) -> Run:
    """One in the style that has most ink, at the size of its capitals if it is in small ones."""
    ink: dict[tuple[float, Font], float] = defaultdict(float)
    for run in runs:
        ink[run.size, run.font] += (len(run.text) * run.size**3) * (0.3 if run.font.maths else 1)
    main = max(runs, key=lambda run: (ink[run.size, run.font], len(run.text)))
    for run in runs:
        if run.size > main.size * 1.1 and not is_tall(run):
            is_script = abs(run.base - main.base) > 0.1 * run.size and len(main.text) < 14
            is_capital = main.text.isupper() and run.text.isupper() and run.size < 1.5 * main.size
            if is_script or is_capital:
                main = run
    return main
