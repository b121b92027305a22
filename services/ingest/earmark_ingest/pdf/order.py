"""The order in which a page's patches are read."""

from collections.abc import Sequence

from earmark_ingest.pdf.page import shared_width
from earmark_ingest.pdf.patches import Patch

_OVERHANG = 3
"""How far, in points, a line may stick into a gutter or a gap."""


def in_reading_order(patches: Sequence[Patch]) -> list[Patch]:
    """Floats and notes would break the columns, so they are put in afterwards."""
    ordered = _ordered([patch for patch in patches if patch.role is None])
    for aside in sorted((patch for patch in patches if patch.role), key=lambda patch: patch.top):
        column = [i for i, patch in enumerate(ordered) if shared_width(patch, aside) > 0]
        above = [index for index in column if ordered[index].top <= aside.top]
        ordered.insert(above[-1] + 1 if above else min(column, default=len(ordered)), aside)
    return ordered


def _ordered(patches: list[Patch]) -> list[Patch]:
    if len(patches) < 2:
        return patches
    bands = _bands(patches)
    for parts in (_storeys(bands), _columns(patches)):
        if len(parts) > 1:
            return [patch for part in parts for patch in _ordered(part)]
    if len(bands) > 1:
        return [patch for band in bands for patch in _ordered(band)]
    return sorted(patches, key=lambda patch: patch.lines[0].order)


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


def _strips(patches: Sequence[Patch]) -> list[list[Patch]]:
    """Parted by every gap that runs right down."""
    strips: list[list[Patch]] = []
    right = -1e9
    for patch in sorted(patches, key=lambda patch: patch.left):
        if patch.left > right - _OVERHANG:
            strips.append([])
        strips[-1].append(patch)
        right = max(right, patch.right)
    return strips


def _columns(patches: Sequence[Patch]) -> list[list[Patch]]:
    """Strips that hold text. One of side headings or equation numbers goes with its neighbour."""
    columns: list[list[Patch]] = []
    for strip in _strips(patches):
        if columns and not (_has_text(columns[-1]) and _has_text(strip)):
            columns[-1] += strip
        else:
            columns.append(strip)
    return columns


def _has_text(patches: Sequence[Patch]) -> bool:
    return any(len(p.text) > 40 and p.wordiness > 0.25 and p.width > 8 * p.size for p in patches)


def _storeys(bands: Sequence[list[Patch]]) -> list[list[Patch]]:
    """Bands are read together while the same columns run through them."""
    storeys = [list(bands[0])]
    for band in bands[1:]:
        upper = storeys[-1]
        together = len(_strips(upper + band))
        if (together > 1 and not _starts_afresh(upper, band)) or (
            together == 1 == len(_strips(upper)) == len(_strips(band))
            and not _is_narrow(upper, band)
        ):
            upper += band
        else:
            storeys.append(list(band))
    return storeys


def _is_narrow(upper: Sequence[Patch], band: Sequence[Patch]) -> bool:
    """Whether one is under half as wide as the other, and so may be the top or foot of a column."""
    widths = sorted(max(patch.width for patch in part) for part in (upper, band))
    return widths[0] < 0.6 * widths[1]


def _starts_afresh(upper: Sequence[Patch], band: Sequence[Patch]) -> bool:
    """After a wide gap, if the file draws all the columns above it before anything below."""
    gap = min(patch.top for patch in band) - max(patch.bottom for patch in upper)
    if gap < 1.2 * min(patch.size for patch in band):
        return False
    drawn = max(patch.lines[0].order for patch in upper)
    is_next = drawn < min(patch.lines[0].order for patch in band)
    is_by_column = all(
        patch.lines[-1].order - patch.lines[0].order <= sum(len(line.runs) for line in patch.lines)
        for patch in upper
    )
    return is_next and is_by_column and len(_strips(upper)) > 1
