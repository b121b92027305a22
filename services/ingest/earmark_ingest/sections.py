"""Names each block's section, and leaves the back matter out of the narration."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile

from earmark_ingest.document import Block
from earmark_ingest.parts import Part, part_named
from earmark_ingest.translations import drop_translations

_NARRATED = ("title", "heading", "paragraph", "equation")
_ENDINGS = (Part.REFERENCES, Part.APPENDIX)
_ASIDES = (Part.LIST, Part.NOTES)
_NUMBER = re.compile(r"(?P<top>\d{1,2})(?P<sub>\.\d+)*\.? ")
_CLOSING_NOTE = re.compile(
    r"(?i)(?:we|i|the authors?|(?:\w\.-? ?){2,3}) (?:\w+ ){0,3}(?:thanks?|grateful|indebted|declare"
    r"|acknowledges?(?! (?:that|several|some|\w* ?limit)))\b"
    r"|(?:this|the) (?:work|research|study|project) (?:\w+ ){1,4}(?:supported|funded|financed)\b"
    r"|\W*(?:manuscript )?(?:received|accepted|submitted)\b.{0,30}\d{4}|(?:many|special) thanks"
    r"|the data\w* .{0,50}available (?:from|on|upon)"
)

# In characters of prose.
_LONGEST_NOTE = 400
_TAIL = 3000
"""With no more than this left after the thanks, the paper has ended."""
_EARLY = 0.3
"""The share of a paper within which nothing is taken for its end."""


def mark_sections(blocks: Sequence[Block]) -> None:
    section = ""
    for block, part in zip(blocks, list(_parts(blocks)), strict=True):
        if block.kind == "heading":
            section = block.text
            # A manuscript repeats its title above the introduction.
            block.narrated &= not (blocks[0].kind == "title" and block.text == blocks[0].text)
        elif block.kind == "paragraph" and part is Part.REFERENCES:
            block.kind = "reference"
        block.section = section
        block.narrated &= block.kind in _NARRATED and part is Part.BODY
    drop_translations([block for block in blocks if block.narrated])
    _drop_closing_notes([block for block in blocks if block.narrated])


def _parts(blocks: Sequence[Block]) -> Iterator[Part]:
    """Back matter lasts to the end of the paper, unless its methods or its body come after."""
    names = _names(blocks)
    lengths = [len(block.text) * (block.kind == "paragraph") for block in blocks]
    done, total = list(accumulate(lengths)), sum(lengths)
    ends = (read for read, name in zip(done, names, strict=True) if name is Part.REFERENCES)
    whole = next((end for end in ends if end > _EARLY * total), total)

    part, level, opened, ended = Part.BODY, 0, 0, False
    for block, named, length, read in zip(blocks, names, lengths, done, strict=True):
        is_early = read - length < _EARLY * whole
        if block.kind == "heading":
            named = Part.NOTES if named is Part.APPENDIX and read < _EARLY / 3 * whole else named
            is_over = ended or (part is Part.NOTES and not is_early and whole - read < _TAIL)
            following = _part_after(part, named, block.level > level and not is_early, is_over)
            if following is not part or named:
                part, level, opened = following, block.level, read
            is_ending = is_over or (part in _ENDINGS and not is_early)
            ended = part is not Part.BODY and is_ending
        elif part in _ASIDES and is_early and length > _LONGEST_NOTE and read - length > opened:
            # Keywords can be followed by an introduction that has no heading.
            part = Part.BODY
        yield part


def _names(blocks: Sequence[Block]) -> list[Part | None]:
    """A "2.3 Reference" is about references, and ends nothing, if a section 3 follows."""
    names: list[Part | None] = []
    later: set[int] = set()
    for block in reversed(blocks):
        named = part_named(block.text) if block.kind == "heading" else None
        if block.kind == "heading" and (number := _NUMBER.match(block.text)):
            if named in _ENDINGS and number["sub"] and int(number["top"]) + 1 in later:
                named = None
            later.add(int(number["top"]))
        names.append(named)
    return names[::-1]


def _part_after(part: Part, named: Part | None, is_deeper: bool, is_over: bool) -> Part:
    if named in _ENDINGS:
        return named or part
    if part is Part.APPENDIX or (is_deeper and not named and part is Part.NOTES):
        return part
    if named in _ASIDES:
        return named or part
    if is_over and (named is not Part.BODY or (is_deeper and part is Part.REFERENCES)):
        return Part.NOTES
    return Part.BODY


def _drop_closing_notes(narrated: Sequence[Block]) -> None:
    """Letters and preprints end with thanks, grants and dates that have no heading."""
    last = list(takewhile(lambda block: block.kind != "heading", narrated[:2:-1][:8]))
    has_ended = False
    for block in reversed(last):
        is_note = len(block.text) < 3 * _LONGEST_NOTE and _CLOSING_NOTE.match(block.text)
        has_ended = bool(is_note) or (has_ended and len(block.text) < _LONGEST_NOTE)
        block.narrated = not has_ended
