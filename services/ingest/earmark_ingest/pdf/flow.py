"""Rejoining paragraphs across columns, pages and whatever was set in between."""

import re
from collections.abc import Sequence
from itertools import pairwise

from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.page import shared_width
from earmark_ingest.pdf.patches import Patch
from earmark_ingest.pdf.wording import ends_sentence, starts_item, starts_midway

_FLOW = ("paragraph", "heading", "equation")
_CITATION_END = re.compile(r"\(?\d{4}[a-z]?[),;]")
_FURTHEST = 10
"""How many patches may stand between the halves of a sentence."""


def rejoin(patches: Sequence[Patch], body: Body) -> list[list[Patch]]:
    """What interrupted a paragraph comes after it."""
    flow = [patch for patch in patches if patch.role in _FLOW]
    indents = _indents_paragraphs(flow)
    closed = {patch for patch, after in pairwise(patches) if _leads_to_code(patch, after, body)}
    sequel: dict[Patch, Patch] = {}
    taken: set[Patch] = set()
    for index, patch in enumerate(flow):
        if patch.role == "paragraph" and patch not in closed:
            ahead = [other for other in flow[index + 1 : index + _FURTHEST] if other not in taken]
            if found := _sequel(patch, ahead, body, indents):
                sequel[patch] = found
                taken.add(found)
    groups = []
    for patch in patches:
        if patch not in taken:
            groups.append(group := [patch])
            while group[-1] in sequel:
                group.append(sequel[group[-1]])
    return groups


def _leads_to_code(patch: Patch, after: Patch, body: Body) -> bool:
    """A listing in a sentence is part of it. One that floats there has cut off a full line."""
    if after.role != "code" or patch.role != "paragraph":
        return False
    is_next = not _is_elsewhere(patch, after) and after.left - patch.left < 4 * patch.size
    return is_next or not _is_full(patch, body)


def _indents_paragraphs(flow: Sequence[Patch]) -> bool:
    long = [patch for patch in flow if len(patch.lines) > 2 and patch.text[0].isupper()]
    return sum(map(_is_indented, long)) > 0.4 * len(long)


def _is_indented(patch: Patch) -> bool:
    return patch.lines[0].left - patch.left > 0.6 * patch.size


def _sequel(patch: Patch, ahead: Sequence[Patch], body: Body, indents: bool) -> Patch | None:
    if not ahead:
        return None
    is_open = not ends_sentence(patch.text)
    is_next = starts_midway(ahead[0].text) or _CITATION_END.match(ahead[0].text)
    is_as_large = abs(ahead[0].size - patch.size) < 0.06 * patch.size
    is_interrupted = is_open and not (is_next and is_as_large and ahead[0].role == "paragraph")
    if is_interrupted and _is_full(patch, body) and (found := _stranded(patch, ahead)):
        return found
    following = ahead[0]
    if following.role != "paragraph" or abs(following.size - patch.size) > 0.13 * patch.size:
        return None
    if starts_midway(following.text):
        return following if is_open or _is_full(patch, body) else None
    if starts_item(following.text) and (
        not is_open or starts_item(patch.text) or not _is_full(patch, body)
    ):
        return None
    if is_open:
        is_beside = following.page is patch.page and following.top < patch.bottom
        is_cut = _is_full(patch, body) or patch.text[-1] in ",-(" or is_beside
        return following if is_cut and not _starts_anew(patch, following) else None
    is_broken = _is_elsewhere(patch, following) and _is_full(patch, body)
    is_flush = len(following.lines) > 1 and not _is_indented(following)
    is_plain = following.lines[0].runs[0].font == patch.font
    return following if indents and is_broken and is_flush and is_plain else None


def _starts_anew(patch: Patch, following: Patch) -> bool:
    """With a capital, and indented or under something much narrower."""
    if len(following.lines) < 2 or not following.text[0].isupper():
        return False
    if following.page is patch.page and following.top - patch.bottom > patch.size / 2:
        return _is_indented(following) or patch.left - following.left > 4 * patch.size
    return _is_indented(following) and _is_elsewhere(patch, following)


def _stranded(patch: Patch, ahead: Sequence[Patch]) -> Patch | None:
    """The rest of its sentence, past a box or a sidebar that was taken for text."""
    if ahead[0].role == "equation" and not _is_elsewhere(patch, ahead[0]):
        return None
    for index, (before, other) in enumerate(pairwise(ahead)):
        if _is_alike(patch, other) and starts_midway(other.text):
            if before.role == "equation" and _leads_to_equation(ahead[:index], other):
                return None
            is_open = before.role == "equation" or (
                _is_alike(before, other) and not ends_sentence(before.text)
            )
            # A section can open with a name in lower case.
            is_fresh = is_open or _is_alike(before, other) or _is_alike(patch, ahead[0])
            is_cut_off = _is_elsewhere(before, other) or not is_fresh
            is_near = other.page.number - patch.page.number <= 2
            is_claimed = is_open and (
                before.role == "paragraph" or not _is_elsewhere(before, other)
            )
            return other if is_near and is_cut_off and not is_claimed else None
    return None


def _leads_to_equation(earlier: Sequence[Patch], text: Patch) -> bool:
    """Whether the equation after these is in a sentence of their own, for `text` to finish."""
    lead = next((patch for patch in reversed(earlier) if patch.role != "equation"), None)
    return lead is not None and _is_alike(lead, text) and not lead.text.endswith(".")


def _is_alike(one: Patch, other: Patch) -> bool:
    """The size of a bitmap font is measured, so it differs a little from page to page."""
    slack = 0 if one.font.name else 0.06 * one.size
    return (one.role, one.font) == (other.role, other.font) and abs(one.size - other.size) <= slack


def _is_full(patch: Patch, body: Body) -> bool:
    """Whether its last line runs to the margin, give or take a word."""
    last = patch.lines[-1]
    if len(patch.lines) == 1:
        return patch.width > 0.75 * body.width
    return last.right > patch.right - (1 if ends_sentence(last.text) else 7) * last.size


def _is_elsewhere(patch: Patch, following: Patch) -> bool:
    if patch.page is not following.page or shared_width(patch, following) <= 0:
        return True
    return following.top - patch.bottom > 4 * patch.size
