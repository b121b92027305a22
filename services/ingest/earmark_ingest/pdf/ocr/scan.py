"""What OCR makes of a page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from earmark.paper import Box
from earmark_ingest.pdf.page import Area, Page, Rect, Run, centre


class Scan(NamedTuple):
    """What is on the page once it has been turned upright, and then straight."""

    runs: Sequence[Run] = ()
    rules: Sequence[Rect] = ()
    pictures: Sequence[Rect] = ()
    turns: int = 0
    slant: float = 0
    """How far the lines of the upright page ran downhill, in radians."""


@dataclass(slots=True)
class ScannedPage(Page):
    slant: float = 0

    def box(self, area: Area) -> Box:
        """Moved back to where the slant had put its middle."""
        x, y = centre(area) - self.width / 2, (area.top + area.bottom - self.height) / 2
        across, down = -y * math.sin(self.slant), x * math.sin(self.slant)
        moved = Rect(area.left + across, area.top + down, area.right + across, area.bottom + down)
        return Page.box(self, moved)


def as_scanned(page: Page, scan: Scan) -> Page:
    width, height = page.size[::-1] if scan.turns % 2 else page.size
    return ScannedPage(
        page.number,
        width,
        height,
        runs=scan.runs,
        rules=scan.rules,
        pictures=scan.pictures,
        turns=scan.turns,
        recognised=True,
        damaged=not scan.runs,
        slant=scan.slant,
    )
