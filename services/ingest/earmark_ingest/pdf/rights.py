"""The copyright line that publishers set at the end of an abstract, in the same paragraph."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from earmark_ingest.pdf.patches import Patch, patch_of

_RIGHTS = re.compile(r"(?<=[.)] )(?:(?:Crown )?Copyright )?©.{0,250}$")


def split_rights(patches: Iterable[Patch]) -> Iterator[Patch]:
    for patch in patches:
        found = _RIGHTS.search(patch.text) if patch.role is None and "©" in patch.text else None
        yield from _parted(patch, found.start()) if found else [patch]


def _parted(patch: Patch, cut: int) -> list[Patch]:
    index = 0
    while cut > len(patch.lines[index].text):
        cut -= len(patch.lines[index].text) + 1
        index += 1
    line = patch.lines[index]
    edge = line.left + (line.right - line.left) * cut / len(line.text)
    ending = [replace(line, text=line.text[:cut].rstrip(), right=edge)] if cut else []
    rights = [replace(line, text=line.text[cut:], left=edge), *patch.lines[index + 1 :]]
    return [patch_of(patch.lines[:index] + ending), patch_of(rights, "footnote")]
