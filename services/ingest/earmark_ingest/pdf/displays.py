"""What is left in the columns: paragraphs, equations, code and stray matter."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.page import Font, holds, shared_height, shared_width
from earmark_ingest.pdf.patches import Patch, fills_column, patch_of
from earmark_ingest.pdf.rows import rows_of
from earmark_ingest.pdf.wording import NOTE_MARK, ends_sentence, starts_item, starts_midway

EQUATION_NUMBER = re.compile(r"(?:^| )[(\[]((?:[A-Z]\.?)?\d{1,3}(?:[.-]\d{1,3})?[a-z]?)[)\]]$")
_RELATION = re.compile(r"[=≤≥≈≡∼∝→←⇒∈≠<>∑∫]")
_LEADER = re.compile(r"(?:\. ?){6,}\s*\d+")


def claim_the_rest(patches: Sequence[Patch], body: Body) -> Iterator[Patch]:
    """After this every patch has a role."""
    _claim_text(patches, body)
    for (is_free, _), run in groupby(
        patches, lambda patch: (patch.role is None, patch.page.number)
    ):
        if is_free:
            for group in _clusters(list(run), body):
                yield from _claim_display(group, body)
        else:
            yield from run


def _claim_text(patches: Sequence[Patch], body: Body) -> None:
    last: Patch | None = None
    read_on: dict[tuple[float, Font], int] = {}
    for patch in patches:
        style, page = (patch.size, patch.font), patch.page.number
        if patch.role is None:
            if patch.font.mono and patch.lines[0].font != body.font and not _continues(last, patch):
                patch.role = "code"
            elif _LEADER.search(patch.text) or _is_note(patch, body):
                patch.role = "footnote"
            elif _continues(last, patch) or (
                _is_wording(patch, last) and not _is_formula(patch, last)
            ):
                is_resumed = page - read_on.get(style, -9) <= 1 and fills_column(patch, body)
                is_read = is_resumed or _belongs(patch, last, body)
                patch.role = "paragraph" if is_read else "footnote" if patch.is_prose else None
        if patch.role in ("paragraph", "heading"):
            last = patch
        if patch.role == "paragraph" and page > 1 and len(patch.lines) > 4:
            read_on[style] = page


def _is_wording(patch: Patch, last: Patch | None) -> bool:
    if patch.is_prose or (len(patch.text) > 80 and len(patch.lines) > 1 and patch.wordiness > 0.2):
        return True
    if last and last.role == "paragraph" and (last.size, last.font) == (patch.size, patch.font):
        is_at_margin = -2 * patch.size < patch.left - last.left < 2 * patch.size
        if is_at_margin and patch.wordiness > 0.45 and len(patch.lines) == 1 and " " in patch.text:
            return True
    is_sentence = ends_sentence(patch.text) and len(patch.text.split()) > 2
    is_whole = is_sentence or starts_item(patch.text) or len(patch.text) > 45
    return patch.wordiness > 0.25 and is_whole


def _is_formula(patch: Patch, last: Patch | None) -> bool:
    """Words can name a formula's terms. Then it is told by standing clear of the margin."""
    if len(patch.lines) > 2 or not last or not _RELATION.search(patch.text):
        return False
    is_set_in = shared_width(patch, last) > 0 and patch.left - last.left > 2.5 * patch.size
    return (is_set_in and not starts_item(patch.text)) and patch.wordiness < 0.6


def _continues(last: Patch | None, patch: Patch) -> bool:
    """The end of a paragraph can be a few figures, cut off by a page break or a tall formula."""
    if not last or last.role != "paragraph" or ends_sentence(last.text) or last.size != patch.size:
        return False
    end = last.lines[-1]
    if last.page is patch.page and shared_width(last, patch) > 0:
        return (
            abs(patch.left - last.left) < 2 and 0 < patch.lines[0].base - end.base < 2.5 * end.size
        )
    is_full = end.right > last.right - 3 * end.size and len(last.lines) > 1
    return is_full and ends_sentence(patch.text) and patch.font == last.font and len(patch.text) > 3


def _belongs(patch: Patch, last: Patch | None, body: Body) -> bool:
    """Text of another size is read if it is an abstract, a section of its own or a quotation."""
    if body.has_size(patch.size) or patch.page.recognised:
        return True
    if last is None or last.role == "heading":
        return patch.is_prose or patch.size > 0.85 * body.size
    if abs(last.size - patch.size) < 0.25:
        return True
    if patch.size > body.size:
        is_pull_quote = patch.size > 1.2 * body.size and len(patch.text) < 350
        return not is_pull_quote
    gap = (patch.top - last.bottom) / body.pitch if last.page is patch.page else 9
    is_set_in = patch.left > last.left + 0.8 * body.size and patch.right < last.right + body.size
    is_boxed = any(holds(area, patch) and not holds(area, last) for area in patch.page.pictures)
    is_quoted = is_set_in or last.text.endswith(":") or starts_item(patch.text)
    is_legible = patch.size > 0.78 * body.size and patch.wordiness > 0.5
    return 0 < gap < 2 and is_quoted and is_legible and not is_boxed


def _clusters(patches: Sequence[Patch], body: Body) -> list[list[Patch]]:
    clusters: list[list[Patch]] = []
    for patch in patches:
        near = clusters[-1][-12:] if clusters else []
        is_close = any(shared_height(patch, other) > -1.5 * body.pitch for other in near)
        is_numbered = any(EQUATION_NUMBER.fullmatch(other.text) for other in near)
        is_next = is_numbered and all(shared_height(patch, other) < -2 for other in near)
        if not is_close or (is_next and _RELATION.search(patch.text)):
            clusters.append([])
        clusters[-1].append(patch)
    return clusters


def _claim_display(group: Sequence[Patch], body: Body) -> Iterator[Patch]:
    lines = [line for patch in group for line in patch.lines]
    rows = rows_of(lines)
    is_full_size = any(line.size > 0.85 * body.size for line in lines)
    is_numbered = any(EQUATION_NUMBER.search(row[-1].text) for row in rows) and len(lines) < 60
    is_maths = any(_RELATION.search(line.text) or line.font.maths for line in lines)
    is_grid = sum(len(row) >= 3 for row in rows) >= max(3, len(rows) / 2)
    is_grid &= sum(any(run.font.maths for run in line.runs) for line in lines) < 0.4 * len(lines)
    is_drawn = all(any(holds(area, p) for area in p.page.pictures) for p in group[:5])
    is_drawn &= not group[0].page.recognised
    if (
        is_full_size
        and (is_maths or (is_numbered and not is_grid))
        and (is_numbered or not is_grid)
    ):
        yield patch_of(lines, "equation")
    elif is_grid or (len(rows) > 2 and all(len(row) == 2 for row in rows)):
        yield patch_of(lines, "table")
    elif not is_drawn:
        for patch in group:
            if body.has_size(patch.size) and patch.wordiness > 0.3:
                is_text = patch.font == body.font or starts_midway(patch.text)
                is_alone = len(rows) == len(lines) or patch.text.count(" ") > 3
                patch.role = "paragraph" if is_text and is_alone else "footnote"
                yield patch


def _is_note(patch: Patch, body: Body) -> bool:
    return patch.size < 0.95 * body.size and NOTE_MARK.match(patch.text) is not None
