"""Which of the patches left in the columns are text to be read."""

import re
from collections.abc import Sequence

from earmark.paper import Kind
from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.mathematics import is_formula, starts_with_word, words_in
from earmark_ingest.pdf.page import Font, holds, shared_height, shared_width
from earmark_ingest.pdf.patches import Patch, fills_column
from earmark_ingest.pdf.wording import (
    BULLET,
    NOTE_MARK,
    RELATION,
    ends_sentence,
    starts_item,
    starts_midway,
)

_LEADER = re.compile(r"(?:\. ?){6,}\s*\d+")


def claim_paragraphs(patches: Sequence[Patch], body: Body) -> None:
    last: Patch | None = None
    last_read_on: dict[tuple[float, Font], int] = {}
    for index, patch in enumerate(patches):
        if patch.role is None and _links_formulas(patches, index, body):
            patch.role = "paragraph"
        style, page = (patch.size, patch.font), patch.page.number
        is_in_use = last_read_on.get(style) in (page - 1, page)
        patch.role = patch.role or _role(patch, last, body, is_in_use)
        if patch.role in ("paragraph", "heading"):
            last = patch
        # On the first page an abstract can share its style with the notes.
        if patch.role == "paragraph" and page > 1 and len(patch.lines) > 4:
            last_read_on[style] = page


def _role(patch: Patch, last: Patch | None, body: Body, is_in_use: bool) -> Kind | None:
    """`is_in_use` if paragraphs in its style were read just before."""
    is_note = patch.size < 0.95 * body.size and NOTE_MARK.match(patch.text)
    if is_note or _LEADER.search(patch.text):
        return "footnote"
    if _continues(last, patch, body):
        return "paragraph"
    if not _is_wording(patch, last) or _is_formula(patch, last):
        return None
    if _belongs(patch, last, body) or (is_in_use and fills_column(patch, body)):
        return "paragraph"
    return "footnote" if patch.is_prose else None


def _links_formulas(patches: Sequence[Patch], index: int, body: Body) -> bool:
    """A "where" or a line that is mostly symbols is text if it starts with a word at the margin."""
    patch = patches[index]
    first = patch.lines[0]
    if patch.is_prose or not body.has_size(first.size) or not starts_with_word(first):
        return False
    near = patches[max(index - 40, 0) : index + 40]
    column = [p for p in near if p.page is patch.page and shared_width(p, patch) > -body.width / 2]
    is_at_margin = any(
        p.is_prose and body.has_size(p.size) and -2 < first.left - p.left < 2.2 * body.size
        for p in column
    )
    return is_at_margin and any(
        shared_height(p, patch) > -2.5 * body.pitch and any(map(is_formula, p.lines))
        for p in column
    )


def _is_wording(patch: Patch, last: Patch | None) -> bool:
    if patch.is_prose or (len(patch.text) > 80 and len(patch.lines) > 1 and patch.wordiness > 0.2):
        return True
    is_sentence = ends_sentence(patch.text) and len(patch.text.split()) > 2
    if last and last.role == "paragraph" and (last.size, last.font) == (patch.size, patch.font):
        is_at_margin = abs(patch.left - last.left) < 2 * patch.size
        is_phrase = patch.wordiness > 0.45 and len(patch.lines) == 1 and " " in patch.text
        is_phrase = is_phrase and bool(words_in(patch.lines[0].runs, patch.size))
        is_phrase |= bool(BULLET.match(patch.text) and BULLET.match(last.text))
        if is_at_margin and (is_phrase or (is_sentence and not RELATION.search(patch.text))):
            return True
    is_whole = is_sentence or starts_item(patch.text) or len(patch.text) > 45
    return patch.wordiness > 0.25 and is_whole


def _is_formula(patch: Patch, last: Patch | None) -> bool:
    """Words can name a formula's terms. Then it is told by standing clear of the margin."""
    if all(map(is_formula, patch.lines)) and not starts_item(patch.text):
        return True
    if len(patch.lines) > 2 or not last or not RELATION.search(patch.text):
        return False
    is_set_in = shared_width(patch, last) > 0 and patch.left - last.left > 2.5 * patch.size
    return (is_set_in and not starts_item(patch.text)) and patch.wordiness < 0.6


def _continues(last: Patch | None, patch: Patch, body: Body) -> bool:
    """The end of a paragraph can be a few figures, cut off by a page break or a tall formula."""
    if not last or last.role != "paragraph" or ends_sentence(last.text) or last.size != patch.size:
        return False
    end = last.lines[-1]
    if last.page is patch.page and shared_width(last, patch) > 0:
        furthest = 1.45 * body.pitch if is_formula(patch.lines[0]) else 2.5 * end.size
        return abs(patch.left - last.left) < 2 and 0 < patch.lines[0].base - end.base < furthest
    is_full = end.right > last.right - 3 * end.size and len(last.lines) > 1
    is_rest = ends_sentence(patch.text) or (starts_midway(patch.text) and patch.wordiness > 0.5)
    return is_full and is_rest and patch.font == last.font and len(patch.text) > 3


def _belongs(patch: Patch, last: Patch | None, body: Body) -> bool:
    """Text of another size is read if it is an abstract, a section of its own or a quotation."""
    # OCR's sizes are rough, so they count only on the first page, where the notes are.
    is_unsure = patch.page.recognised and (patch.page.number > 1 or patch.size > body.size)
    if body.has_size(patch.size) or is_unsure:
        return True
    if last is None or last.role == "heading":
        return patch.is_prose or patch.size > 0.85 * body.size
    if abs(last.size - patch.size) < 0.25:
        return True
    if patch.size > body.size:
        is_pull_quote = patch.size > 1.2 * body.size and len(patch.text) < 350
        return not is_pull_quote
    is_boxed = any(holds(area, patch) and not holds(area, last) for area in patch.page.pictures)
    is_legible = patch.size > 0.78 * body.size and patch.wordiness > 0.5
    return is_legible and not is_boxed and _is_quotation(patch, last, body)


def _is_quotation(patch: Patch, last: Patch, body: Body) -> bool:
    is_announced = last.text.endswith(":")
    if last.page is not patch.page or patch.top < last.top:
        # At the head of a column, only its width shows that it is set in.
        is_narrower = len(patch.lines) > 1 and 0.7 < patch.width / body.width < 0.96
        is_plain = patch.font == body.font and patch.size > 0.88 * body.size
        return is_narrower and (is_announced or (is_plain and ends_sentence(last.text)))
    is_set_in = patch.left > last.left + 0.8 * body.size and patch.right < last.right + body.size
    is_close = 0 < patch.top - last.bottom < 2 * body.pitch
    return is_close and (is_set_in or is_announced or starts_item(patch.text))
