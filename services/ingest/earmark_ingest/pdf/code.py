"""Listings and their output, which are set in a typewriter font."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.mathematics import words_in
from earmark_ingest.pdf.page import Line
from earmark_ingest.pdf.patches import Patch, patch_of
from earmark_ingest.pdf.wording import NOTE_MARK, ends_sentence, starts_midway

_QUOTED = re.compile(r"(?!\S*>)\w.{0,60}")
"""Not after a prompt."""


def claim_code(patches: Sequence[Patch], body: Body) -> None:
    if not body.font.mono:
        for patch in patches:
            if patch.role is None and patch.font.mono and not _has_prose(patch.lines, body):
                patch.role = "footnote" if NOTE_MARK.match(patch.text) else "code"


def _has_prose(lines: Sequence[Line], body: Body) -> bool:
    """A line of a paragraph can be mostly the names of functions. A listing can have comments."""
    plain = [[run for run in line.runs if run.font == body.font] for line in lines]
    worded = [bool(words_in(runs, body.size)) for runs in plain]
    return worded[0] or sum(worded) > len(lines) / 2


def join_code(patches: Sequence[Patch]) -> Iterator[Patch]:
    """Indents, blank lines and columns of output cut a listing into many patches."""
    for (is_code, _), run in groupby(patches, lambda p: (p.role == "code", p.page.number)):
        parts = list(run)
        is_column = is_code and len(parts) > 1 and parts[-1].bottom >= parts[0].top
        if is_column:
            yield patch_of([line for part in parts for line in part.lines], "code")
        else:
            yield from parts


def with_quoted_code(patches: Sequence[Patch]) -> list[Patch]:
    """One short line in the middle of a sentence is part of it, and often its subject."""
    result = list(patches[:1])
    for patch, after in zip_longest(patches[1:], patches[2:]):
        before = result[-1]
        is_short = patch.role == "code" and len(patch.lines) == 1 and _QUOTED.fullmatch(patch.text)
        is_open = before.role == "paragraph" and not ends_sentence(before.text)
        if is_short and is_open and after and after.role != "code" and starts_midway(after.text):
            joined = patch_of(before.lines + patch.lines, "paragraph")
            result[-1] = replace(joined, size=before.size, font=before.font)
        else:
            result.append(patch)
    return result
