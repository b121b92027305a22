"""Running heads and feet, page numbers and stamps."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from earmark_ingest.pdf.page import Line, shared_width
from earmark_ingest.pdf.wording import EQUATION_NUMBER

_MARGIN = 0.16
_SAME_HEIGHT = 5
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:p(?:age|ágina|\.)? ?)?(?:[a-z]?\d{1,5}|[ivx]{1,5})(?: ?(?:of|de|/) ?\d+)?\W*"
)
_IMPRINT = re.compile(
    r"(?i)©|preprint submitted|\bis[bs]n\b|\$\d+\.\d\d|\bpage \d+ of \d|\bvol\. ?\d"
)
_STAMP = re.compile(
    r"(?i)running head:|downloaded (?:from|by|on)\b|arxiv:\d|this content downloaded"
)


def drop_furniture(pages: Sequence[list[Line]]) -> tuple[list[list[Line]], set[str]]:
    """The lines that remain, and the letters of those that were repeated."""
    edges = [line for lines in pages for line in _at_edges(lines)]
    repeated = set(_repeated(edges, len(pages)))
    heights: dict[int, set[int]] = defaultdict(set)
    for line in repeated:
        heights[round(line.base)].add(line.page.number)
    # A head that names the section changes, but keeps the height of the others.
    usual = {height for height, found in heights.items() if len(found) >= max(2, len(pages) / 3)}
    dropped = repeated | {
        line
        for line in edges
        if (round(line.base) in usual and line.page.number > 1) or _is_stamp(line)
    }
    for lines in pages:
        dropped.update(_page_numbers([line for line in lines if line not in dropped]))
    kept = [[line for line in lines if line not in dropped] for lines in pages]
    if not any(kept):
        # Pages that are all alike have nothing else to read.
        return list(pages), set()
    return kept, {letters(line.text) for line in repeated}


def letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).lower()


def _at_edges(lines: Sequence[Line]) -> Iterator[Line]:
    """Lines in the top and bottom margins, where space parts them from the text."""
    if not lines:
        return
    height = lines[0].page.height
    for inward, edge in ((lines, 0), (lines[::-1], height)):
        outer = [line for line in inward[:16] if abs(line.base - edge) < _MARGIN * height]
        for index in range(len(outer), 0, -1):
            last = outer[index - 1]
            gaps = (abs(line.base - last.base) for line in inward[index : index + 1])
            is_parted = next(gaps, height) > 1.45 * min(last.size, 12)
            if is_parted and (_is_outermost(last) or _is_slight(outer[:index], inward[index:])):
                yield from outer[:index]
                break


def _is_slight(lines: Sequence[Line], rest: Sequence[Line]) -> bool:
    """Further from the edge, a paragraph or a heading can be the same on many pages."""
    rows = {round(line.base / 4) for line in lines if not _is_outermost(line)}
    last = lines[-1]
    is_heading = last.font.bold and bool(rest) and last.size > 1.1 * rest[0].size > last.size / 1.7
    is_over_text = bool(rest) and 0 < rest[0].base - last.base < 2.2 * last.size
    return len(rows) <= 2 and not (is_heading and is_over_text)


def _repeated(edges: Sequence[Line], page_count: int) -> Iterator[Line]:
    alike: dict[str, list[Line]] = defaultdict(list)
    for line in edges:
        alike[letters(line.text)].append(line)
    for text, lines in alike.items():
        if text in ("table", "figure", "fig"):
            continue
        for level in _levels(lines):
            count = len({line.page.number for line in level})
            is_many = count >= max(2, min(page_count / 4, 6))
            if is_many or (count >= 2 and len(text) > 15 and _is_outermost(level[0])):
                yield from level


def _levels(lines: Sequence[Line]) -> list[list[Line]]:
    """Grouped by distance from the nearer edge, which holds on pages of another size."""

    def inset(line: Line) -> float:
        return min(line.base, line.base - line.page.height, key=abs)

    levels: list[list[Line]] = []
    for line in sorted(lines, key=inset):
        slack = _SAME_HEIGHT * (3 if line.page.recognised else 1)
        if not levels or inset(line) - inset(levels[-1][-1]) > slack:
            levels.append([])
        levels[-1].append(line)
    return levels


def _is_outermost(line: Line) -> bool:
    return not 0.085 < line.base / line.page.height < 0.915


def _page_numbers(lines: Sequence[Line]) -> Iterator[Line]:
    for inward in (lines[:8], lines[:-9:-1]):
        for line in inward[:3]:
            is_clear = all(
                other is line or abs(other.base - line.base) > 1.3 * line.size
                for other in inward
                if shared_width(line, other) > 0
            )
            is_first = all(
                len(other.text) < 3 or abs(line.base - other.base) < line.size
                for other in inward[: inward.index(line)]
            )
            is_marginal = not 0.2 < line.base / line.page.height < 0.75
            is_label = EQUATION_NUMBER.fullmatch(line.text) and any(
                other is not line and abs(line.base - other.base) < line.size for other in inward
            )
            if (
                is_clear
                and is_first
                and is_marginal
                and not is_label
                and _PAGE_NUMBER.fullmatch(line.text)
            ):
                yield line


def _is_stamp(line: Line) -> bool:
    return bool(_STAMP.match(line.text) or (_is_outermost(line) and _IMPRINT.search(line.text)))
