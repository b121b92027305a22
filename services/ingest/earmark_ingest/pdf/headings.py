"""Headings, on their own lines or run into a paragraph, and their depths."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from earmark_ingest.parts import Part, part_named
from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.file import Bookmark
from earmark_ingest.pdf.furniture import letters
from earmark_ingest.pdf.page import Line, centre, shared_width
from earmark_ingest.pdf.patches import Patch, is_uniform, patch_of
from earmark_ingest.pdf.wording import BULLET, NOTE_MARK, are_in_turn, ends_sentence, starts_midway

_NUMBER = re.compile(
    r"(?:(?P<dotted>(?:\d{1,2}|[A-Z](?=\.\d))(?:\.\d{1,2})*)\.?|(?P<roman>[IVX]{1,4})\.|[A-Z]\.)"
    r" ?\|? ?(?=[A-Z“¿]|\d[A-Z]|[a-z]+-?[A-Z])"
)
_RUN_IN = re.compile(r"([A-Z][^.:—–|]{3,45}?) ?(?:[.:—–|]+ ?[—–-]?|- )\s*(?=\S)")
_SUBSECTION = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.? [A-Z].{3,80}\.")
_SHOUTED = re.compile(r"[A-Z]{7,}(?= [A-Z](?:[a-z]| [a-z]))")
_GROUP_SIZE = re.compile(r"\([nN] ?= ?[\d, ]+\)")
_LONGEST = 200


def split_run_in_headings(patches: Sequence[Patch], body: Body) -> Iterator[Patch]:
    """Those that open a part or a numbered section, and those with no stop before their text."""
    for patch in patches:
        cut = _run_in(patch, body) if patch.role is None else 0
        first = patch.lines[0]
        rest = first.text[cut:].lstrip(" .:—–-|")
        if not cut or not (rest or patch.lines[1:]):
            yield patch
            continue
        edge = first.left + (first.right - first.left) * cut / len(first.text)
        lead = replace(first, text=first.text[:cut].rstrip(" .:—–-|"), right=edge)
        yield patch_of([replace(lead, font=first.runs[0].font)], "heading")
        last = max(first.runs[1:] or first.runs, key=lambda run: len(run.text))
        remainder = replace(
            first, text=rest, left=edge, runs=[last], size=last.size, font=last.font
        )
        yield patch_of([remainder, *patch.lines[1:]] if rest else patch.lines[1:])


def _run_in(patch: Patch, body: Body) -> int:
    """The length of the heading that starts the patch, if one does."""
    first = patch.lines[0]
    if not (first.text[0].isupper() or _NUMBER.match(first.text)) or part_named(patch.text):
        return 0
    if (shouted := _SHOUTED.match(first.text)) and part_named(shouted[0]) is Part.ABSTRACT:
        return shouted.end()
    lead = _lead(first)
    found = _RUN_IN.match(first.text)
    if found and (part := part_named(found[1])):
        is_marked = (
            0 < len(lead) <= found.end() or found[1].isupper() or patch.size < 0.95 * body.size
        )
        if part is not Part.BODY and (is_marked or part is Part.ABSTRACT):
            return found.end(1)
    if not lead or not first.text.startswith(lead):
        return 0
    rest, font = first.text[len(lead) :], first.runs[0].font
    if font.bold and first.runs[-1].font == body.font and first.runs[0].size > 1.25 * body.size:
        return len(lead) if len(lead) > 3 else 0
    if font.bold and _SUBSECTION.fullmatch(lead):
        return len(lead)
    if part_named(lead) not in (None, Part.BODY) and not starts_midway(rest.strip()):
        return len(lead)
    stands_out = (
        font.bold
        or (lead.isupper() and len(lead) > 5)
        or not (font.italic or font.maths or font == body.font)
    )
    is_sentence = lead[-1].isalpha() and len(lead) > 3 and re.match(r" [A-Z]([a-z]| [a-z])", rest)
    is_unstopped = is_sentence or (font.bold and lead[-1].isalnum() and _is_spaced_after(first))
    is_over_text = not (font.bold and first.runs[-1].font.bold)
    return len(lead) if stands_out and is_unstopped and is_over_text and patch.is_prose else 0


def _is_spaced_after(line: Line) -> bool:
    """Whether more than a word's space follows the bold words at its start."""
    for before, run in pairwise(line.runs):
        if not run.font.bold:
            return run.left - before.right > 0.8 * line.size and run.text.lstrip()[:1].isupper()
    return False


def _lead(line: Line) -> str:
    """The words at its start that are in a font of their own."""
    font = line.runs[0].font
    for index, run in enumerate(line.runs):
        if run.font != font and len(run.text) > 2:
            return "".join(run.text for run in line.runs[:index]).strip()
    return ""


def claim_headings(patches: Sequence[Patch], body: Body, outline: Sequence[Bookmark]) -> None:
    listed = {letters(_NUMBER.sub("", mark.title, 1)): mark.level for mark in outline}
    items = {patch for pair in pairwise(patches) if _are_items(*pair, body) for patch in pair}
    following: Patch | None = None
    for patch in reversed(patches):
        if (
            patch.role is None
            and patch not in items
            and _is_heading(patch, following, body, listed)
        ):
            patch.role = "heading"
        is_label = patch.size < 0.75 * body.size and not patch.is_prose
        if patch.role == "heading" or not (patch.role or is_label):
            following = patch
    _set_levels([patch for patch in patches if patch.role == "heading"])


def _are_items(upper: Patch, lower: Patch, body: Body) -> bool:
    """In the text's own type and numbered in turn, with nothing between them."""
    is_plain = all(p.font == body.font and body.has_size(p.size) for p in (upper, lower))
    is_close = 0 < lower.top - upper.bottom < body.pitch
    return is_plain and is_close and are_in_turn(upper.text, lower.text)


def _is_heading(patch: Patch, following: Patch | None, body: Body, listed: dict[str, int]) -> bool:
    text = patch.text
    if len(text) > _LONGEST or len(patch.lines) > 4 or starts_midway(text):
        return False
    number = _NUMBER.match(text)
    name = letters(text[number.end() :] if number else text)
    is_numbered = number is not None and patch.font.bold
    has_signs = ("=" in _GROUP_SIZE.sub("", text) and not is_numbered) or patch.font.maths
    if len(name) < 3 or has_signs or (patch.font.mono and not body.font.mono):
        return False
    is_formula = patch.wordiness < 0.3 and _is_mathematics(patch)
    if is_formula or NOTE_MARK.match(text) or text.startswith("<"):
        return False
    if not number and name not in listed and _is_pull_quote(patch, body):
        return False
    is_marked = _stands_out(patch, body) and not _is_set_like(patch, following)
    if is_marked and patch.size > 0.85 * body.size and name in listed:
        return True
    is_subsection = number is not None and "." in (number["dotted"] or "")
    if is_subsection and is_marked and is_numbered and patch.size > 1.05 * body.size:
        return True
    if (part := part_named(text)) and (is_marked or not text.endswith(".")):
        is_sure = is_marked or (part is Part.REFERENCES and text.endswith("s"))
        return is_sure or (following is not None and _heads(patch, following))
    if not following or not _heads(patch, following) or BULLET.match(text) or text[-1] in ",;":
        return False
    is_interrupting = starts_midway(following.text) and not is_numbered
    if patch.size < min(0.85 * body.size, following.size - 0.2) or is_interrupting:
        return False
    if is_marked:
        is_strong = patch.font.bold or patch.size > 1.1 * body.size or number is not None
        return is_strong or (len(text) < 120 and text[-1] not in ".:")
    is_short = len(patch.lines) == 1 and patch.width < 0.85 * body.width and ": " not in text[:8]
    if is_subsection:
        return is_short and text[-1] not in ".:"
    is_name = text[-1].isalpha() and (text[0].isupper() or number is not None)
    is_name = is_name and not (BULLET.match(following.text) and starts_midway(following.text[2:]))
    return (
        is_short
        and is_name
        and (following.is_prose or (bool(number) and following.role == "heading"))
    )


def _is_pull_quote(patch: Patch, body: Body) -> bool:
    text = patch.text
    is_quoted = text[0] in '“"' and text[-1] in '”"' and text.count(" ") > 5
    is_sentence = text.rstrip('”"’').endswith(".") and text.count(" ") > 8
    return (is_sentence or is_quoted) and patch.size > 1.2 * body.size and not patch.font.bold


def _stands_out(patch: Patch, body: Body) -> bool:
    if patch.size > 1.08 * body.size or patch.text.isupper():
        return True
    is_other = patch.font != body.font and all(line.font != body.font for line in patch.lines)
    has_plain = any(
        run.font == body.font and len(run.text) > 8 for line in patch.lines for run in line.runs
    )
    return is_other and not has_plain and (patch.font.bold or is_uniform(patch.lines[0]))


def _heads(patch: Patch, following: Patch) -> bool:
    """Whether text or another heading comes next, and is in line with it."""
    is_turned = following.page is not patch.page or following.top < patch.top - patch.size
    offset = min(abs(patch.left - following.left), abs(centre(patch) - centre(following)))
    is_over = shared_width(patch, following) > 0
    if following.role == "heading":
        is_rank = patch.font.bold or patch.text.isupper() or _NUMBER.match(patch.text) is not None
        return is_rank or (offset < 5 * patch.size and not is_turned)
    is_sentence = ends_sentence(following.text) or len(following.text) > 35
    is_text = following.is_prose or (following.wordiness > 0.4 and is_sentence)
    is_ragged = len(following.lines) == 1
    return is_text and (is_turned or not is_over or is_ragged or offset < 5 * patch.size)


def _set_levels(headings: Sequence[Patch]) -> None:
    """By its number if it has one. Otherwise by how its style ranks, or as others of its style."""
    has_roman = any((found := _NUMBER.match(h.text)) and found["roman"] for h in headings)
    known: dict[tuple[float, bool, bool, bool], int] = {}
    for heading in headings:
        if number := _NUMBER.match(heading.text):
            depth = 1 + (number["dotted"] or "").count(".")
            heading.level = depth + (has_roman and not number["roman"])
        elif part_named(heading.text) in (Part.REFERENCES, Part.ABSTRACT):
            heading.level = 1
            continue
        if heading.level:
            known.setdefault(_prominence(heading), heading.level)
    usual = [_prominence(h) for h in headings if part_named(h.text) is Part.BODY]
    top = max([*usual, *known], default=None)
    ranked = sorted({_prominence(h) for h in headings if not top or _prominence(h) <= top})[::-1]
    for heading in headings:
        style = _prominence(heading)
        rank = ranked.index(style) + 1 if style in ranked else 1
        heading.level = heading.level or known.get(style) or min(rank, 3)


def _prominence(heading: Patch) -> tuple[float, bool, bool, bool]:
    font = heading.font
    return round(heading.size * 2) / 2, heading.text.isupper(), font.bold, not font.italic


def _is_set_like(patch: Patch, following: Patch | None) -> bool:
    """In a section that is all in another style, that style marks no heading."""
    if not following or following.role or patch.text.isupper():
        return False
    return (patch.size, patch.font) == (following.size, following.font) and following.is_prose


def _is_mathematics(patch: Patch) -> bool:
    has_signs = "_{" in patch.text or any(run.font.maths for ln in patch.lines for run in ln.runs)
    return has_signs and not re.search(r"[A-Z]{4}|[a-z]{4}", patch.text)
