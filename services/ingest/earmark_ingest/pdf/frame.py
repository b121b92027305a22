"""From the file's coordinates to those of the page turned so that its text is upright."""

from dataclasses import dataclass

import numpy as np

from earmark_ingest.pdf.pdfium import Floats


@dataclass(frozen=True, slots=True)
class Frame:
    crop: tuple[float, float, float, float]
    turns: int

    @property
    def sides(self) -> tuple[float, float]:
        left, bottom, right, top = self.crop
        return (top - bottom, right - left) if self.turns % 2 else (right - left, top - bottom)

    def points(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        left, bottom, right, top = self.crop
        x, y, width, height = x - left, top - y, right - left, top - bottom
        for _ in range(self.turns):
            x, y, width, height = height - y, x, height, width
        return x, y

    def rects(self, corners: Floats) -> Floats:
        """Left, top, right and bottom, from any two opposite corners."""
        x0, y0 = self.points(corners[:, 0], corners[:, 1])
        x1, y1 = self.points(corners[:, 2], corners[:, 3])
        sides = np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)
        return np.stack(sides, axis=1)
