"""The list of references, cut into its entries."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median_low

from earmark_ingest.parts import Part, part_named
from earmark_ingest.pdf.page import Line
from earmark_ingest.pdf.patches import Patch, patch_of
from earmark_ingest.pdf.wording import ends_sentence

_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_NUMBER = re.compile(r"[\[(]?(\d{1,3})(?:[\]).] ?| |(?=[A-Z]))(?=\D)")
_KEY = re.compile(r"\[[^\[\]]{1,24}\] ")
_SURNAME_FIRST = re.compile(r"[A-Z][\w’-]+,? [A-Z]{1,2}[.,]")
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_INITIAL = re.compile(r"\b[A-Z]\.|[a-z] [A-Z]{1,2}[,.]")


def claim_references(patches: list[Patch]) -> list[Patch]:
    """Each entry becomes one patch, even where it goes on in another column."""
    is_listing, size = False, 0.0
    unheaded = _unheaded_start(patches)
    for index, patch in enumerate(patches):
        if patch is unheaded:
            is_listing, size, patch.role = True, patch.size, None
        elif patch.role == "heading":
            named = part_named(patch.text)
            if named or not is_listing or not _is_entry_like(patches[index : index + 3], size):
                is_listing, size = (
                    named is Part.REFERENCES,
                    _usual_size(patches[index + 1 : index + 9]),
                )
                continue
            patch.role = None
        if is_listing and (patch.role is None or (patch.role == "footnote" and patch.size == size)):
            patch.role = "reference" if patch.size < 1.15 * size else None

    result: list[Patch] = []
    for in_list, run in groupby(
        _with_asides_last(patches), lambda patch: patch.role == "reference"
    ):
        group = list(run)
        result += [patch_of(entry, "reference") for entry in _entries(group)] if in_list else group
    return result


def _is_entry_like(patches: Sequence[Patch], size: float) -> bool:
    """Whether what looked like a heading is a short or restyled line of the list."""
    patch = patches[0]
    if patch.size > size + 0.3:
        return False
    is_marked = patch.font.bold or patch.text.isupper()
    return not is_marked or _cites(" ".join(other.text[:200] for other in patches[:2]))


def _usual_size(patches: Sequence[Patch]) -> float:
    return median_low([line.size for patch in patches for line in patch.lines] or [0])


def _cites(text: str) -> bool:
    return len(_INITIAL.findall(text)) >= 2 and _YEAR.search(text) is not None


def _unheaded_start(patches: Sequence[Patch]) -> Patch | None:
    """Physics journals and others start the list with no heading."""
    if any(p.role == "heading" and part_named(p.text) is Part.REFERENCES for p in patches):
        return None
    later = [p for p in patches[len(patches) // 4 :] if p.role in (None, "footnote", "heading")]
    for index, patch in enumerate(later):
        if (number := _number(patch.lines[0])) == 1 or (number and patch.text[0] == "["):
            lines = [line for other in later[index : index + 12] for line in other.lines][:24]
            is_counted = {number + 1, number + 2} <= {_number(line) for line in lines}
            is_small = all(line.size < patch.size + 0.3 for line in lines[:6])
            if is_counted and is_small and _cites(" ".join(line.text for line in lines[:8])):
                return patch
        elif _SURNAME_FIRST.match(patch.text) and _cites(patch.text):
            alike = sum(bool(_SURNAME_FIRST.match(p.text)) for p in later[index : index + 8])
            if alike >= 4:
                return patch
    return None


def _with_asides_last(patches: Sequence[Patch]) -> Iterator[Patch]:
    """A float in the middle of the list would cut an entry in two."""
    held: list[Patch] = []
    is_listing = False
    for patch in patches:
        if is_listing and patch.role in ("caption", "table", "footnote"):
            held.append(patch)
            continue
        is_listing = patch.role == "reference"
        if not is_listing:
            yield from held
            held = []
        yield patch
    yield from held


def _number(line: Line) -> int | None:
    found = _NUMBER.match(line.text[:8].translate(_DIGITS))
    return int(found[1]) if found else None


def _entries(patches: Sequence[Patch]) -> list[list[Line]]:
    lines = [line for patch in patches for line in patch.lines]
    starts = (
        _numbered_starts(lines)
        or _enough({line for line in lines if _KEY.match(line.text)}, lines)
        or _hanging_starts(lines)
        or {patch.lines[0] for patch in patches if not patch.text[0].islower()}
    )
    entries: list[list[Line]] = []
    for line in lines:
        if line in starts or not entries:
            entries.append([])
        entries[-1].append(line)
    return entries


def _enough(starts: set[Line], lines: Sequence[Line]) -> set[Line]:
    return starts if len(starts) >= len(lines) / 12 else set()


def _numbered_starts(lines: Sequence[Line]) -> set[Line]:
    starts, last = set(), None
    for index, line in enumerate(lines):
        number = _number(line)
        if number is not None and (0 < number - last <= 2 if last else index < 3 or number == 1):
            starts.add(line)
            last = number
    return _enough(starts, lines)


def _hanging_starts(lines: Sequence[Line]) -> set[Line]:
    """Lines that stand out to the left of others in their column, if those follow a full stop."""
    outer, inner = set(), set()
    for index, line in enumerate(lines):
        shifts = [
            (other.left - line.left) / line.size
            for other in lines[max(index - 8, 0) : index + 8]
            if other.page is line.page and 0.5 < abs(other.left - line.left) / line.size < 5
        ]
        if shifts and min(shifts) < 0:
            inner.add(line)
        elif shifts or ends_sentence(lines[index - 1].text):
            outer.add(line)
    is_hanging = sum(line.text[0].islower() for line in outer) < 0.15 * len(outer)
    return outer if inner and is_hanging else set()
