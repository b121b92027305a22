"""A table of contents, whose entries would pass for headings."""

import re
from collections.abc import Sequence
from functools import cache

from earmark_ingest.pdf.furniture import letters
from earmark_ingest.pdf.patches import Patch

_HEADING = re.compile(r"(?i)(?:table of )?contents|list of (?:figures|tables)|[ií]ndice")
_LEADER = re.compile(r"(?:\. ?){6,}")
_PAGE_NUMBERS = re.compile(r"(?:^|[ .])(?:\d{1,3}|[ivx]{1,4})$")
_LONGEST_LAPSE = 5


def claim_contents(patches: Sequence[Patch]) -> None:
    """From its heading or first row of dots, for as long as entries keep coming."""

    @cache
    def last_places() -> dict[str, int]:
        return {letters(patch.text[:200]): index for index, patch in enumerate(patches)}

    def is_entry(patch: Patch, index: int) -> bool:
        """It has a page number, or comes again as a heading."""
        name = letters(patch.lines[0].text)
        return (
            _lists(patch)
            or _has_folio(patch)
            or (bool(name) and last_places().get(name, 0) > index)
        )

    last: int | None = None
    for index, patch in enumerate(patches):
        if last is not None and index - last > _LONGEST_LAPSE:
            last = None
        is_sign = _HEADING.fullmatch(patch.text) or (_LEADER.search(patch.text) and _lists(patch))
        if is_sign or (last is not None and is_entry(patch, index)):
            for entry in patches[index if last is None else last : index + 1]:
                entry.role = entry.role or "footnote"
            last = index
        elif patch.is_prose and len(patch.lines) > 2 and not _LEADER.search(patch.text):
            last = None


def _lists(patch: Patch) -> bool:
    return (
        sum(bool(_PAGE_NUMBERS.search(line.text)) for line in patch.lines) >= len(patch.lines) / 2
    )


def _has_folio(patch: Patch) -> bool:
    """A page number can be set too far off to count as part of its line."""
    base = patch.lines[0].base
    return any(
        run.left > patch.right and abs(run.base - base) < 4 and run.text.strip(" .").isdecimal()
        for run in patch.page.runs
    )
