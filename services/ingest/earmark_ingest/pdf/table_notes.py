"""The notes under a table."""

import re
from collections.abc import Sequence

from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.page import Area, shared_width
from earmark_ingest.pdf.patches import Patch

_NOTE = re.compile(r"(?i:notes?|sources?|fuente|abbreviations?)\b ?[.:]|\^\{|[*∗†‡§]")


def claim_table_notes(table: Area, patches: Sequence[Patch], body: Body) -> None:
    edge = table.bottom
    for patch in patches:
        if patch.role is None and patch.top > table.bottom - 2 and shared_width(patch, table) > 0:
            gap = (patch.top - edge) / body.size
            is_small = patch.size < 0.95 * body.size and not patch.font.bold
            if not ((is_small and gap < 1.6) or (gap < 3 and _NOTE.match(patch.text))):
                break
            patch.role, edge = "footnote", patch.bottom
