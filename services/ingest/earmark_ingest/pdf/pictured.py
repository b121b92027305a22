"""What the listener is told of formulas and tables that are pictures."""

import re
from collections.abc import Sequence

from earmark.paper import Notice
from earmark_ingest.pdf.characters import PICTURED
from earmark_ingest.pdf.page import shared_height, shared_width
from earmark_ingest.pdf.patches import Patch
from earmark_ingest.pdf.wording import CAPTION

_AFTER_ITS_NAME = re.compile(
    rf"\b(?!(?:the|and|for|with|that|than|where|when|then|from|let|are|assume|hence|thus)\b)"
    rf"([a-z]{{3,}},?) {PICTURED}(?! ?{PICTURED})"
)
_PICTURES = re.compile(rf"\( ?[{PICTURED} ]*{PICTURED} ?\)|{PICTURED}(?: ?{PICTURED})*")


def with_pictures_named(text: str) -> str:
    """A symbol after its name, as in "the seek time T", is not missed."""
    if PICTURED not in text:
        return text
    return _PICTURES.sub("(formula)", _AFTER_ITS_NAME.sub(r"\1", text))


def picture_notices(patches: Sequence[Patch]) -> list[Notice]:
    with_tables = {patch.page.number for patch in patches if patch.role == "table"}
    found = {
        "formulas": any(PICTURED in p.text for p in patches if p.role in ("paragraph", "equation")),
        "tables": any(_heads_picture(p) for p in patches if p.page.number not in with_tables),
    }
    if not any(found.values()):
        return []
    kinds = " and ".join(kind for kind, is_found in found.items() if is_found)
    message = f"Some {kinds} in this paper are pictures. Earmark cannot read them."
    return [Notice(code="pictured_text", message=message)]


def _heads_picture(patch: Patch) -> bool:
    label = CAPTION.match(patch.text) if patch.role == "caption" else None
    return bool(label and label["table"] and not patch.page.recognised) and any(
        shared_width(picture, patch) > 0 and -3 * patch.size < shared_height(picture, patch) < 2
        for picture in patch.page.pictures
    )
