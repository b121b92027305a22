"""What is printed on a page. Lengths are in points from the top left, with the text upright."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from earmark.paper import Box, PageSize


class Font(NamedTuple):
    name: str = ""
    bold: bool = False
    italic: bool = False
    mono: bool = False
    maths: bool = False


class Run(NamedTuple):
    """Characters in one font on one baseline. Its text starts with a space if one precedes it."""

    text: str
    left: float
    right: float
    base: float
    size: float
    font: Font = Font()
    inset: bool = False
    """Part of an included drawing."""


class Extent(Protocol):
    @property
    def left(self) -> float: ...
    @property
    def right(self) -> float: ...


class Area(Extent, Protocol):
    @property
    def top(self) -> float: ...
    @property
    def bottom(self) -> float: ...


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass(slots=True)
class Page:
    number: int
    width: float
    height: float
    runs: Sequence[Run] = ()
    """In the order that the file draws them."""
    rules: Sequence[Rect] = ()
    """Horizontal strokes."""
    pictures: Sequence[Rect] = ()
    turns: int = 0
    """The quarter turns clockwise that bring the page, as it is shown, upright."""
    recognised: bool = False
    """Its text comes from OCR, so fonts have no names and sizes are rough."""
    damaged: bool = False

    @property
    def size(self) -> PageSize:
        sides = round(self.width, 2), round(self.height, 2)
        return PageSize(*(sides[::-1] if self.turns % 2 else sides))

    def box(self, area: Area) -> Box:
        left, right = _share(area.left, self.width), _share(area.right, self.width)
        top, bottom = _share(area.top, self.height), _share(area.bottom, self.height)
        for _ in range(self.turns):
            left, top, right, bottom = top, round(1 - right, 4), bottom, round(1 - left, 4)
        return Box(self.number, left, top, right, bottom)


@dataclass(slots=True, eq=False)
class Line:
    """Runs that are read as one: a line of a column, or a cell of a table."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    base: float
    size: float
    font: Font
    runs: list[Run]
    page: Page
    order: int
    """Its place in the order that the file draws the page."""


def _share(length: float, whole: float) -> float:
    return 0 if length < 0 else 1 if length > whole else int(length / whole * 10_000) / 10_000


def shared_width(one: Extent, other: Extent) -> float:
    """Negative for the width of the gap between them."""
    right = one.right if one.right < other.right else other.right
    return right - (one.left if one.left > other.left else other.left)


def shared_height(one: Area, other: Area) -> float:
    bottom = one.bottom if one.bottom < other.bottom else other.bottom
    return bottom - (one.top if one.top > other.top else other.top)


def around(areas: Sequence[Area]) -> Rect:
    return Rect(
        min([area.left for area in areas]),
        min([area.top for area in areas]),
        max([area.right for area in areas]),
        max([area.bottom for area in areas]),
    )


def centre(area: Area) -> float:
    return (area.left + area.right) / 2


def holds(outer: Area, inner: Area) -> bool:
    """Whether the middle of `inner` is within `outer`."""
    middle = (inner.top + inner.bottom) / 2
    return outer.top <= middle <= outer.bottom and outer.left <= centre(inner) <= outer.right
