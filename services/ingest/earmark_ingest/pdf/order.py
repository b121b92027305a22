"""The order in which a page's patches are read."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from earmark_ingest.pdf.page import shared_height, shared_width
from earmark_ingest.pdf.patches import Patch

_MOST_GUTTERS = 16
_OVERHANG = 3
"""How far, in points, a line may stand out to the left of its column."""


def in_reading_order(patches: Sequence[Patch]) -> list[Patch]:
    """Floats and notes would break the columns, so they are put in afterwards."""
    ordered = _ordered([patch for patch in patches if patch.role is None])
    for aside in sorted((patch for patch in patches if patch.role), key=lambda patch: patch.top):
        column = [i for i, patch in enumerate(ordered) if shared_width(patch, aside) > 0]
        above = [index for index in column if ordered[index].top <= aside.top]
        place = _after(above[-1], ordered) if above else min(column, default=len(ordered))
        ordered.insert(place, aside)
    return ordered


def _after(index: int, ordered: Sequence[Patch]) -> int:
    """The place after a patch and its loose parts, such as an equation's limits and number."""
    patch = ordered[index]
    parts = takewhile(
        lambda part: not (part.role or part.wordiness) and shared_height(part, patch) > -patch.size,
        ordered[index + 1 :],
    )
    return index + 1 + len(list(parts))


def _ordered(patches: list[Patch]) -> list[Patch]:
    """Cuts down the gutter that parts the most text, and across wherever that is bridged."""
    if len(patches) < 2:
        return patches
    bands = _bands(patches)
    gutters = sorted({round(patch.left) - _OVERHANG for patch in patches if _text_in([patch])})
    most, parts = 0, bands
    for gutter in [each for each in gutters if each > gutters[0] + 50][:_MOST_GUTTERS]:
        storeys = _storeys(bands, gutter)
        if (parted := sum(_across(storey, gutter) for storey in storeys)) > most:
            most = parted
            parts = [
                part
                for storey in storeys
                for part in (_sides(storey, gutter) if _across(storey, gutter) else [storey])
            ]
    if len(parts) == 1:
        return sorted(patches, key=lambda patch: patch.lines[0].order)
    return [patch for part in parts for patch in _ordered(part)]


def _bands(patches: Sequence[Patch]) -> list[list[Patch]]:
    """Parted by every gap that runs right across."""
    bands: list[list[Patch]] = []
    bottom = -1e9
    for patch in sorted(patches, key=lambda patch: patch.top):
        if patch.top > bottom - 1:
            bands.append([])
        bands[-1].append(patch)
        bottom = max(bottom, patch.bottom)
    return bands


def _text_in(patches: Sequence[Patch]) -> int:
    """Side headings, equation numbers and cells make no column."""
    return sum(
        len(patch.text)
        for patch in patches
        if len(patch.text) > 35 and patch.wordiness > 0.2 and patch.width > 8 * patch.size
    )


def _is_bridged(patches: Sequence[Patch], gutter: float) -> bool:
    """An overfull line can stick into the gutter, and even a little past it."""
    return any(p.left < gutter and p.right > gutter + 3 * _OVERHANG for p in patches)


def _sides(patches: Sequence[Patch], gutter: float) -> list[list[Patch]]:
    return [[p for p in patches if p.left < gutter], [p for p in patches if p.left >= gutter]]


def _across(patches: list[Patch], gutter: float) -> int:
    """How much text has other text across the gutter from it."""
    return 0 if _is_bridged(patches, gutter) else min(map(_text_in, _sides(patches, gutter)))


def _storeys(bands: Sequence[list[Patch]], gutter: float) -> list[list[Patch]]:
    """Bands are read together while the gutter runs through them, or while it does not."""
    runs: list[list[Patch]] = []
    was_bridged = True
    for band in bands:
        is_bridged = _is_bridged(band, gutter)
        if is_bridged or was_bridged or _starts_afresh(runs[-1], band, gutter):
            runs.append([])
        runs[-1] += band
        was_bridged = is_bridged
    storeys: list[list[Patch]] = []
    for is_split, group in groupby(runs, lambda run: _across(run, gutter) > 0):
        alike = list(group)
        storeys += alike if is_split else [[patch for run in alike for patch in run]]
    return storeys


def _starts_afresh(upper: list[Patch], band: Sequence[Patch], gutter: float) -> bool:
    """After a wide gap, if the file draws both columns above it before anything below."""
    gap = min(patch.top for patch in band) - max(patch.bottom for patch in upper)
    if gap < 1.2 * min(patch.size for patch in band) or not all(_sides(upper, gutter)):
        return False
    drawn = max(patch.lines[0].order for patch in upper)
    is_by_column = all(
        patch.lines[-1].order - patch.lines[0].order <= sum(len(line.runs) for line in patch.lines)
        for patch in upper
    )
    is_left_next = min(band, key=lambda patch: patch.lines[0].order).left < gutter
    return is_by_column and is_left_next and drawn < min(patch.lines[0].order for patch in band)
