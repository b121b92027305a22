"""Notes at the foot of a column, and those set in the midst of the text."""

import re
from collections.abc import Sequence

from earmark_ingest.parts import Part, part_named
from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.page import holds, shared_height, shared_width
from earmark_ingest.pdf.patches import Patch, is_running_text
from earmark_ingest.pdf.wording import NOTE_MARK

_PLAIN_MARK = re.compile(r"\d{1,2} ?[A-Z][a-z ]")
_TYPED_RULE = re.compile(r"[-_—–]{8,}")


def claim_footnotes(patches: Sequence[Patch], body: Body) -> None:
    """Small type with nothing larger under it, which starts with a mark or under a short rule."""
    free = sorted((patch for patch in patches if patch.role is None), key=lambda patch: patch.top)
    for index, patch in enumerate(free):
        if patch.role is None and patch.bottom > 0.55 * patch.page.height:
            if not _opens_notes(patch, free[:index], body):
                continue
            under = [other for other in free[index + 1 :] if shared_width(patch, other) > 0]
            if not any(_is_text(other, patch) for other in under):
                for note in (patch, *under):
                    note.role = "footnote"


def claim_sidebars(patches: Sequence[Patch], body: Body) -> None:
    """A narrow box of text, round which the running text wraps."""
    prose = [patch for patch in patches if patch.role is None and patch.is_prose]
    for box in prose[0].page.pictures if prose else ():
        inside = [
            patch
            for patch in prose
            if box.left < patch.left and patch.right < box.right and holds(box, patch)
        ]
        if inside and box.right - box.left < 0.6 * body.width:
            beside = (
                p for p in prose if shared_height(p, box) > body.pitch and shared_width(p, box) < 0
            )
            if any(body.has_size(p.size) and p.font == body.font for p in beside):
                for patch in patches:
                    patch.role = patch.role or ("footnote" if holds(box, patch) else None)


def claim_labelled_notes(patches: Sequence[Patch], body: Body) -> None:
    """A small "Abbreviations:" or "Funding:" opens no section if the text goes on after it."""
    is_resumed = False
    small: list[Patch] = []
    for patch in reversed([patch for patch in patches if patch.role is None]):
        label, colon, _ = patch.text.partition(":")
        if patch.size >= 0.95 * body.size or part_named(patch.text):
            is_resumed = is_running_text(patch, body) and len(patch.lines) > 1
            small = []
        elif is_resumed and colon and part_named(label) in (Part.LIST, Part.NOTES):
            for note in (patch, *(other for other in small if other.font == patch.font)):
                note.role = "footnote"
        else:
            small.append(patch)


def _opens_notes(patch: Patch, earlier: Sequence[Patch], body: Body) -> bool:
    if _TYPED_RULE.fullmatch(patch.lines[0].text):
        return patch.top > 0.75 * patch.page.height
    if patch.wordiness < 0.15 or patch.size > 1.02 * body.size or part_named(patch.text):
        return False
    if patch.page.recognised and patch.top > 0.75 * patch.page.height:
        return any(
            0 < patch.top - rule.top < 1.5 * patch.size
            and rule.right - rule.left < 0.6 * body.width
            for rule in patch.page.rules
            if abs(rule.left - patch.left) < 3 * patch.size
        )
    if patch.size > 0.95 * body.size:
        return NOTE_MARK.match(patch.text) is not None and patch.top > 0.8 * patch.page.height
    is_marked = NOTE_MARK.match(patch.text) or _PLAIN_MARK.match(patch.text)
    return bool(is_marked) or _is_ruled_off(patch, earlier)


def _is_text(other: Patch, note: Patch) -> bool:
    """Larger type in the bottom margin is a running foot."""
    is_larger = other.size > note.size + 0.6 and len(other.text) > 3
    is_foot = other.top > 0.92 * other.page.height and len(other.lines) == 1
    return (is_larger and not is_foot) or part_named(other.text) is Part.REFERENCES


def _is_ruled_off(patch: Patch, earlier: Sequence[Patch]) -> bool:
    above = [other for other in earlier if shared_width(patch, other) > 0]
    if not above or above[-1].size < patch.size + 0.4 or len(above[-1].text) < 30:
        return False
    return any(
        max(above[-1].bottom, patch.top - 2 * patch.size) < rule.top < patch.top + 2
        and abs(rule.left - patch.left) < 3 * patch.size
        and rule.right - rule.left > 20
        for rule in patch.page.rules
    )
