"""Captions of figures, tables and listings."""

import re
from collections.abc import Sequence

from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.page import Area, Rect, shared_width
from earmark_ingest.pdf.patches import Patch, patch_of
from earmark_ingest.pdf.wording import CAPTION, ends_sentence, starts_midway


def claim_captions(patches: list[Patch], body: Body) -> list[Patch]:
    """From the top of the page down."""
    patches = sorted(patches, key=lambda patch: patch.top)
    for patch in list(patches):
        if patch.role is None and _is_caption(patch, patches, body):
            _claim_caption(patch, patches, body)
    return patches


def _is_caption(patch: Patch, patches: Sequence[Patch], body: Body) -> bool:
    """Not a sentence that starts "Figure 2 (left) shows", nor one that ends "in | Table 2."."""
    label = CAPTION.match(patch.text)
    if not label or patch.text.startswith(("figure", "table")) or patch not in patches:
        return False
    first, rest = patch.lines[0], patch.text[label.end() :].lstrip()
    if not body.has_size(patch.size) or first.runs[0].font != body.font or not rest:
        return not re.match(r"\(\w+\) [a-z]", rest)
    if rest[0] == "(" or rest == "." or label[0].isalpha():
        return False
    above = [other for other in patches if other.top < patch.top and shared_width(other, patch) > 0]
    is_parted = not above or patch.top - above[-1].bottom > body.pitch - 0.7 * body.size
    return rest[0] != "." or is_parted or ends_sentence(above[-1].text)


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
    if (
        CAPTION.match(other.text)
        or other.text[0] == "["
        or (other.wordiness < 0.3 and not other.text.isupper())
    ):
        return False
    label = CAPTION.match(last.text)
    is_bare = label is not None and len(last.text) - label.end() < 3
    gap = (other.top - last.bottom) / last.size
    if shared_width(last, other) <= 0:
        is_beside = abs(other.top - parts[0].top) < last.size and 0 < other.left - last.right < 30
        is_alike = abs(other.size - last.size) < 0.2 and not body.has_size(other.size)
        is_cut = not ends_sentence(last.text) or last.lines[-1].right > last.right - last.size
        return is_beside and (is_bare or (is_alike and is_cut and other.is_prose and last.is_prose))
    if gap < -0.5 or any(_parts(rule, last, other) for rule in last.page.rules):
        return False
    if is_bare:
        return gap < max(1.6, body.pitch / body.size)
    is_ended = ends_sentence(last.text) and last.lines[-1].right < other.right - 8 * last.size
    if other.size > last.size + 0.3 or (is_ended and starts_midway(other.text)):
        return False
    if body.has_size(other.size) and other.font == body.font:
        # Text that wraps round a figure widens again under its caption.
        is_wider = len(last.lines) > 1 and other.width > 1.3 * last.width
        return (
            gap < body.pitch / body.size - 0.8 and other.width > 0.4 * last.width and not is_wider
        )
    return gap < 0.9 and (other.is_prose or starts_midway(other.text))


def _parts(rule: Rect, upper: Area, lower: Area) -> bool:
    return upper.bottom - 1 < rule.top < lower.top + 2 and shared_width(rule, lower) > 20
