"""Notes at the foot of a column."""

import re
from collections.abc import Sequence

from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.page import shared_width
from earmark_ingest.pdf.patches import Patch

_MARK = re.compile(r"[⁰¹²³⁴-⁹*∗⋆†‡§¶✉]|\^\{|\d{1,2} ?[A-Z][a-z ]")
_DRAWN_RULE = re.compile(r"[-_—–]{8,}")


def claim_footnotes(patches: Sequence[Patch], body: Body) -> None:
    """Small type with nothing larger under it, which starts with a mark or under a short rule."""
    free = sorted((patch for patch in patches if patch.role is None), key=lambda patch: patch.top)
    for index, patch in enumerate(free):
        is_drawn = _DRAWN_RULE.fullmatch(patch.lines[0].text) is not None
        if patch.role or patch.bottom < 0.55 * patch.page.height:
            continue
        if not is_drawn and (patch.size > 0.95 * body.size or patch.wordiness < 0.15):
            continue
        under = [other for other in free[index + 1 :] if shared_width(patch, other) > 0]
        has_larger = any(other.size > patch.size + 0.6 and len(other.text) > 3 for other in under)
        if len(under) > 3 if is_drawn else has_larger:
            continue
        if is_drawn or _MARK.match(patch.text) or _is_ruled_off(patch, free[:index]):
            for note in (patch, *under):
                note.role = "footnote"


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
