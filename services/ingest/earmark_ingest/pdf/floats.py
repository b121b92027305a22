"""Captions, and the tables and figures that they belong to."""

import re
from collections.abc import Iterator, Sequence

from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.page import Area, Rect, holds, shared_height, shared_width
from earmark_ingest.pdf.patches import Patch, around, is_running_text, patch_of
from earmark_ingest.pdf.wording import CAPTION, ends_sentence, starts_midway

_NOTE = re.compile(r"(?i:notes?|sources?|fuente|abbreviations?)\b ?[.:]|\^\{|[*∗†‡§]")


def claim_floats(patches: list[Patch], body: Body) -> list[Patch]:
    """A table becomes one patch. Text inside figures is dropped."""
    patches = sorted(patches, key=lambda patch: patch.top)
    for patch in list(patches):
        if patch.role is None and _is_caption(patch, patches, body):
            _claim_caption(patch, patches, body)
    for caption in [patch for patch in patches if patch.role == "caption"]:
        label = CAPTION.match(caption.text)
        if label and (label["table"] or label["listing"]):
            _claim_table(caption, patches, body, is_listing=bool(label["listing"]))
    figures = list(_figure_areas(patches, body))
    return [patch for patch in patches if not _is_in_figure(patch, figures, body)]


def _is_caption(patch: Patch, patches: Sequence[Patch], body: Body) -> bool:
    """Not a sentence that starts "Figure 2 (left) shows", nor one that ends "in | Table 2."."""
    label = CAPTION.match(patch.text)
    if not label or patch.text.startswith(("figure", "table")) or patch not in patches:
        return False
    first, rest = patch.lines[0], patch.text[label.end() :].lstrip()
    if not body.has_size(patch.size) or first.runs[0].font != body.font or not rest:
        return not re.match(r"\(\w+\) [a-z]", rest)
    if rest[0] == "(" or rest == ".":
        return False
    above = [other for other in patches if other.top < patch.top and shared_width(other, patch) > 0]
    is_parted = not above or patch.top - above[-1].bottom > body.pitch - 0.7 * body.size
    return rest[0] != "." or is_parted


def _claim_caption(caption: Patch, patches: list[Patch], body: Body) -> None:
    """It takes in the patches that carry on from it, below or in the next column."""
    place = patches.index(caption)
    parts = [caption]
    for other in patches[max(place - 2, 0) :]:
        if other is not caption and other.role is None and _carries_on(parts, other, body):
            parts.append(other)
    patches[place] = patch_of([line for part in parts for line in part.lines], "caption")
    for part in parts[1:]:
        patches.remove(part)


def _carries_on(parts: Sequence[Patch], other: Patch, body: Body) -> bool:
    last = parts[-1]
    if CAPTION.match(other.text) or (other.wordiness < 0.3 and not other.text.isupper()):
        return False
    label = CAPTION.match(parts[0].text)
    is_bare = len(parts) == 1 and label is not None and len(last.text) - label.end() < 3
    gap = (other.top - last.bottom) / last.size
    if shared_width(last, other) <= 0:
        is_beside = abs(other.top - parts[0].top) < last.size and 0 < other.left - last.right < 30
        is_alike = abs(other.size - last.size) < 0.2 and not body.has_size(other.size)
        return is_beside and (is_bare or (is_alike and other.is_prose and last.is_prose))
    if gap < -0.5 or any(_parts(rule, last, other) for rule in last.page.rules):
        return False
    if is_bare:
        return (
            (gap < max(1.3, body.pitch / body.size) and not is_running_text(other, body))
            or gap < 0.6
            or (other.font != body.font and gap < 2)
        )
    if other.size > last.size + 0.3 or (body.has_size(other.size) and other.font == body.font):
        return gap < 0.45 and other.size < last.size + 0.3 and other.width > 0.4 * last.width
    return gap < 0.9 and (other.is_prose or starts_midway(other.text))


def _parts(rule: Rect, upper: Area, lower: Area) -> bool:
    return upper.bottom - 1 < rule.top < lower.top + 2 and shared_width(rule, lower) > 20


def _claim_table(caption: Patch, patches: list[Patch], body: Body, is_listing: bool) -> None:
    free = [patch for patch in patches if patch is not caption]
    below = _cells(caption, [p for p in free if p.top > caption.bottom - 3], body, down=True)
    above = _cells(caption, [p for p in free if p.bottom < caption.top + 3], body, down=False)

    def distance(cells: Sequence[Patch]) -> float:
        is_grid = sum(len(cell.lines) for cell in cells) >= 4
        return -shared_height(caption, around(cells)) if is_grid else 1e6

    cells = below if is_listing or distance(below) <= distance(above) + body.size else above
    if not cells:
        return
    area = around(cells)
    for cell in cells:
        patches.remove(cell)
    lines = [line for cell in cells for line in cell.lines]
    patches.insert(patches.index(caption) + 1, patch_of(lines, "code" if is_listing else "table"))
    _claim_notes(area, patches, body)


def _cells(caption: Patch, others: Sequence[Patch], body: Body, down: bool) -> list[Patch]:
    """Grows from the caption until it meets running text, a wide space or its last rule."""
    reach = _reach(caption, others, body, down)
    rules = [rule for rule in caption.page.rules if shared_width(rule, reach) > 30]
    cells: list[Patch] = []
    edge = caption.bottom if down else -caption.top
    for patch in sorted(others, key=lambda patch: patch.top if down else -patch.bottom):
        if shared_width(patch, reach) <= 0:
            continue
        near, far = (patch.top, patch.bottom) if down else (-patch.bottom, -patch.top)
        ahead = [rule for rule in rules if (rule.top if down else -rule.top) > far - 2]
        is_ruled_off = any(
            edge - 2 < (rule.top if down else -rule.top) < near + 2 for rule in rules
        )
        has_neighbour = any(
            shared_height(patch, other) > 2 and shared_width(other, reach) > 0
            for other in others
            if other is not patch
        )
        is_long = is_running_text(patch, body) and patch.width > 0.7 * (reach.right - reach.left)
        is_inside = bool(ahead) and any(shared_width(rule, patch) > 0 for rule in ahead)
        gap = (near - edge) / max(body.size, body.pitch / 1.3)
        if patch.role or gap > (4 if is_inside or not cells else 1.8):
            break
        if is_long and (len(patch.lines) > 1 or not is_inside) and not has_neighbour:
            break
        if cells and is_ruled_off and not is_inside and (patch.is_prose or not has_neighbour):
            break
        if cells and not has_neighbour and (patch.size > cells[0].size + 0.4 and gap > 0.8):
            break
        if is_running_text(patch, body) and len(patch.lines) > 2 and not is_inside:
            break
        cells.append(patch)
        edge = max(edge, far)
    return cells


def _reach(caption: Patch, others: Sequence[Patch], body: Body, down: bool) -> Rect:
    """How far a table can extend sideways: its first rule, or else up to the text beside it."""
    edge = caption.bottom if down else caption.top
    rules = [r for r in caption.page.rules if -3 < (r.top - edge) * (1 if down else -1) < 45]
    band = Rect(0, edge - 30 * (not down), caption.page.width, edge + 30 * down)
    beside = [
        other
        for other in others
        if is_running_text(other, body) and shared_width(other, caption) < 0
    ]
    left, right = caption.left, caption.right
    for rule in sorted(rules, key=lambda rule: abs(rule.left - caption.left)):
        if rule.left < right + 3 and rule.right > left - 3:
            left, right = min(left, rule.left), max(right, rule.right)
    if right - left > caption.width + 1 or any(shared_width(r, caption) > 50 for r in rules):
        return band._replace(left=left, right=right)
    if body.width < 0.5 * caption.page.width and any(shared_height(o, band) > -40 for o in beside):
        middle = caption.page.width / 2
        left, right = (0, middle) if caption.left < middle - 10 else (middle, band.right)
        return band._replace(left=min(left, caption.left), right=max(right, caption.right))
    return band


def _claim_notes(table: Rect, patches: Sequence[Patch], body: Body) -> None:
    edge = table.bottom
    for patch in patches:
        if patch.role is None and patch.top > table.bottom - 2 and shared_width(patch, table) > 0:
            gap = (patch.top - edge) / body.size
            is_small = patch.size < 0.95 * body.size and not patch.font.bold
            if not ((is_small and gap < 1.6) or (gap < 3 and _NOTE.match(patch.text))):
                break
            patch.role, edge = "footnote", patch.bottom


def _is_in_figure(patch: Patch, figures: Sequence[Rect], body: Body) -> bool:
    if patch.role or (is_running_text(patch, body) and patch.font == body.font):
        return False
    return patch.is_inset or any(holds(area, patch) for area in figures)


def _figure_areas(patches: Sequence[Patch], body: Body) -> Iterator[Rect]:
    """The artwork between each caption and the running text above it."""
    prose = [
        patch
        for patch in patches
        if is_running_text(patch, body)
        and not patch.is_inset
        and (len(patch.lines) > 1 or ends_sentence(patch.text))
    ]
    for caption in patches:
        label = caption.role == "caption" and CAPTION.match(caption.text)
        if not label or label["table"] or label["listing"]:
            continue
        limits = prose + [patch for patch in patches if patch.role]
        ceiling = max(
            (p.bottom for p in limits if p.bottom < caption.top and shared_width(p, caption) > 0),
            default=0,
        )
        artwork = [
            area
            for area in (*caption.page.pictures, *caption.page.rules)
            if area.top > ceiling - 4
            and area.top < caption.top
            and not any(shared_width(area, p) > 5 and shared_height(area, p) > -2 for p in prose)
        ]
        if artwork:
            left, top, right, _ = around([*artwork, caption])
            slack = 1.2 * body.size
            area = Rect(left - slack, max(top - slack, ceiling), right + slack, caption.top)
            beside = [
                p for p in prose if shared_height(p, area) > 5 and shared_width(p, caption) < 0
            ]
            yield area._replace(
                left=max([area.left, *(p.right for p in beside if p.right < caption.left)]),
                right=min([area.right, *(p.left for p in beside if p.left > caption.right)]),
            )
