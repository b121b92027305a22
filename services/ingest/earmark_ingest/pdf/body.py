"""How a paper sets its running text, against which all else stands out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from earmark_ingest.pdf.page import Font, Line

T = TypeVar("T")
_SMALLEST_TYPESCRIPT = 7.5


@dataclass(frozen=True, slots=True)
class Body:
    size: float
    font: Font
    pitch: float
    """From one baseline to the next."""
    width: float
    """Of a column."""

    def has_size(self, size: float) -> bool:
        return abs(size - self.size) <= 0.045 * self.size


def measure_body(pages: Sequence[Sequence[Line]]) -> Body:
    """Early pages count for more: references and appendices can outweigh a short paper."""
    styles: Counter[tuple[float, Font]] = Counter()
    for index, lines in enumerate(pages):
        weight = 3 if index < 0.6 * len(pages) else 1
        for line in lines:
            text = line.text
            is_prose = text[0].islower() and len(text) > 25
            count = weight * len(text) * (10 if is_prose else 1)
            is_printout = line.font.mono and line.size < _SMALLEST_TYPESCRIPT
            styles[line.size, line.font] += count // 100 if is_printout else count
    size, font = _commonest(styles, (10, Font()))

    pitches: Counter[float] = Counter()
    widths: Counter[float] = Counter()
    for lines in pages:
        above: dict[int, float] = {}
        for line in lines:
            if abs(line.size - size) < 0.05 * size and len(line.text) > 25:
                column = round(line.left / 60)
                if size * 0.8 < (pitch := line.base - above.get(column, -99)) < size * 3:
                    pitches[round(pitch)] += 1
                above[column] = line.base
                widths[round((line.right - line.left) / 8) * 8] += 1
    return Body(size, font, _commonest(pitches, 1.2 * size), _commonest(widths, 30 * size))


def _commonest(counts: Counter[T], default: T) -> T:
    return max(counts, key=counts.__getitem__, default=default)
