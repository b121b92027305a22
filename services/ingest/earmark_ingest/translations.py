"""The title and abstract in a second language, which many journals print after the first."""

import re
from collections.abc import Sequence
from itertools import takewhile

from earmark_ingest.document import Block

_ENGLISH = re.compile(r"(?i)\b(?:the|of|and|with|that|were|are|this|from|by)\b")
_FOREIGN = re.compile(
    r"\b(?:de[lnrs]?|l[aeo]s?|el|e[nt]|que|die|und|d[aio]|il|het|van|yang|dan|och|og|ve)\b"
    r"|[a-z][à-öø-ž]|[\u0400-\u06ff\u3040-\ud7af]"
)
_FRONT = 9000
"""In characters: room for an abstract in three languages."""


def drop_translations(narrated: Sequence[Block]) -> None:
    """In an English paper, those that follow an English abstract are not narrated."""
    paragraphs = [block.text for block in narrated if block.kind == "paragraph"]
    middle = " ".join(paragraphs[len(paragraphs) // 2 :][:5])
    if len(_ENGLISH.findall(middle)) <= len(_FOREIGN.findall(middle)):
        return
    read, has_english, is_dropping = 0, False, False
    for index, block in enumerate(narrated):
        read += len(block.text)
        if block.kind != "paragraph":
            continue
        if has_english and (_is_foreign(block.text) or (is_dropping and _is_wordless(block))):
            headings = takewhile(_is_foreign_heading, narrated[index - 1 :: -1])
            for each in (block, *headings):
                each.narrated = False
        is_dropping = not block.narrated
        has_english |= len(_ENGLISH.findall(block.text)) > 3
        if read > _FRONT:
            return


def _is_foreign(text: str) -> bool:
    return len(_FOREIGN.findall(text)) > 4 + 4 * len(_ENGLISH.findall(text))


def _is_wordless(block: Block) -> bool:
    """Keywords are too few to show their language."""
    return len(block.text) < 200 and not _ENGLISH.search(block.text)


def _is_foreign_heading(block: Block) -> bool:
    return block.kind == "heading" and not _ENGLISH.search(block.text)
