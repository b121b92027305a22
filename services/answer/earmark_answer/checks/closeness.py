"""When a figure in an answer honestly stands for a value."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from earmark.figures import Figure
from earmark_answer.checks.statement import Statement

# "About 100" is no honest rounding of 140, though 100 is the nearest hundred.
_MOST_ROUNDING = Decimal("0.15")
# Cutting 28.7 down to "about 28" is loose, but nobody is misled.
_MOST_TRUNCATION = Decimal("0.05")
_CUE_REACH = 22
_PERCENT_RANGE = re.compile(r"\d[-–]\d+%")


@dataclass(frozen=True)
class Claimed:
    """A figure in an answer, with the words that qualify it."""

    figure: Figure
    claim: Statement

    @property
    def size(self) -> Decimal:
        return abs(self.figure.value)

    @property
    def text(self) -> str:
        return self.claim.text[self.figure.start : self.figure.end]

    @cached_property
    def nearby(self) -> str:
        """The words on both sides, up to any other figure."""
        figure, others = self.figure, self.claim.figures
        start = max((other.end for other in others if other.end <= figure.start), default=0)
        ends = (other.start for other in others if other.start >= figure.end)
        end = min(min(ends, default=len(self.claim.text)), figure.end + _CUE_REACH)
        return self.claim.text[max(start, figure.start - _CUE_REACH) : end]

    @cached_property
    def is_rounded(self) -> bool:
        """A hedge covers the figures after it. "1.8 million" and "76-85%" need none."""
        about, figure = self.claim.language.cues.about, self.figure
        before = self.claim.text[: figure.start]
        in_millions = self.size >= 10**6 and self.step * 10 <= self.size and self.text[-1].isalpha()
        hedged = about.search(before) or before.endswith(("~", "≈")) or about.search(self.nearby)
        in_range = figure.percent and _PERCENT_RANGE.search(self.claim.text) and self.step == 1
        return bool(hedged or in_millions or in_range)

    @cached_property
    def step(self) -> Decimal:
        """The place of its last digit that is not a trailing zero."""
        exponent = int(self.size.normalize().as_tuple().exponent)
        printed = int(self.size.as_tuple().exponent)
        return Decimal(10) ** (printed if printed < 0 and self.size < 1000 else exponent)

    def stands_for(self, value: Decimal, percent: bool) -> bool:
        sizes = [abs(value)]
        if self.figure.percent and not percent and abs(value) <= 1:
            sizes.append(abs(value) * 100)
        elif percent and not self.figure.percent and self.size < 1:
            sizes.append(abs(value) / 100)
        return any(size == self.size or self._approaches(size) for size in sizes)

    def rounds(self, size: Decimal) -> bool:
        """Whether it is `size` to the digits that it shows."""
        return abs(size - self.size) <= min(self.step, Decimal(1)) / 2

    def is_bound_on(self, printed: Figure) -> bool:
        """Whether it is a true bound, however loose: "more than 100" of 1,800."""
        alike = printed.is_amount and printed.percent == self.figure.percent
        return alike and self._bounds(abs(printed.value) - self.size, Decimal("Infinity"))

    def _approaches(self, size: Decimal) -> bool:
        cues, gap = self.claim.language.cues, size - self.size
        if self.figure.form == "fraction":
            leeway = _MOST_ROUNDING if self.is_rounded else _MOST_TRUNCATION
            return abs(gap) <= self.size * leeway or self._bounds(gap, self.size / 2)
        if cues.about.search(self.nearby) or not self._is_bound:
            return self.is_rounded and self._is_near(size)
        return self._bounds(gap, min(self.step, self.size / 2))

    @property
    def _is_bound(self) -> bool:
        cues = self.claim.language.cues
        return bool(cues.above.search(self._bound) or cues.below.search(self._bound))

    @cached_property
    def _bound(self) -> str:
        """Where a bound may stand: before it, or straight after it as in "30 se zyada"."""
        before, _, after = self.nearby.partition(self.text)
        return before + (after if re.match(r"(?: \w+)? (?:se|or) ", after) else "")

    def _bounds(self, gap: Decimal, within: Decimal) -> bool:
        cues = self.claim.language.cues
        side = cues.above if gap > 0 else cues.below
        return abs(gap) < within and bool(side.search(self._bound))

    def _is_near(self, size: Decimal) -> bool:
        gap, step = abs(size - self.size), self.step
        if self.size / step in range(15, 1000, 10):  # "About 75" goes by fives.
            step *= 5
        rounded = gap <= step / 2 and (gap <= size * _MOST_ROUNDING or step == 1)
        return rounded or (gap < self.step and gap <= size * _MOST_TRUNCATION)
