"""From lines to patches: a paragraph's lines in one column, or a heading, a caption or a cell."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from earmark.paper import Kind
from earmark_ingest.parts import Part, part_named
from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.mathematics import is_formula
from earmark_ingest.pdf.page import (
    Font,
    Line,
    Page,
    Rect,
    around,
    centre,
    shared_height,
    shared_width,
)
from earmark_ingest.pdf.wording import (
    BULLET,
    CAPTION,
    NOTE_MARK,
    are_in_turn,
    ends_sentence,
    starts_item,
    starts_midway,
    wordiness,
)

_LAST_NAME = re.compile(r"\S+[.:]")


@dataclass(slots=True, eq=False)
class Patch:
    lines: list[Line]
    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    font: Font
    page: Page
    wordiness: float
    role: Kind | None = None
    """None until a stage claims it."""
    level: int = 0

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def is_prose(self) -> bool:
        """Lines of words too long to be labels."""
        return self.wordiness > 0.4 and len(self.text) > 24 * max(len(self.lines) - 1, 2)

    @property
    def is_inset(self) -> bool:
        return self.lines[0].runs[0].inset


def patch_of(lines: Sequence[Line], role: Kind | None = None) -> Patch:
    text = " ".join([line.text for line in lines])
    main = lines[0]
    if len(lines) > 1:
        fonts = Counter([line.font for line in lines])
        main = max(reversed(lines), key=lambda line: (fonts[line.font], len(line.text) > 20))
    area = around(lines)
    return Patch(
        list(lines), text, *area, main.size, main.font, main.page, wordiness(text[:400]), role
    )


def with_table(patches: Sequence[Patch], cells: Sequence[Patch]) -> list[Patch]:
    """`cells` become one table, which comes last."""
    table = patch_of([line for cell in cells for line in cell.lines], "table")
    return [*(patch for patch in patches if patch not in cells), table]


def reaching_into(area: Rect, patches: Sequence[Patch]) -> list[Patch]:
    return [p for p in patches if shared_height(area, p) > 2 and shared_width(area, p) > 0]


def is_running_text(patch: Patch, body: Body) -> bool:
    return patch.is_prose and body.has_size(patch.size) and patch.width > 0.7 * body.width


def fills_column(patch: Patch, body: Body) -> bool:
    """Whether it is surely a paragraph, though perhaps in the smaller type of a methods section."""
    if not (0.93 < patch.width / body.width < 1.1 and len(patch.lines) > 1):
        return False
    is_justified = sum(line.right > patch.right - 1 for line in patch.lines) > 2
    is_solid = sum(line.right - line.left > 0.85 * patch.width for line in patch.lines) > 5
    is_plain = patch.font == body.font and (body.has_size(patch.size) or is_solid)
    return (is_plain or is_justified) and patch.size > 0.78 * body.size and patch.wordiness > 0.35


def find_patches(lines: Sequence[Line], body: Body) -> list[Patch]:
    return [patch_of(part) for stack in _stacks(lines, body) for part in _paragraphs(stack)]


def _stacks(lines: Sequence[Line], body: Body) -> list[list[Line]]:
    """Lines of one size, each alone under the one before."""
    above = {line: _just_above(lines, index) for index, line in enumerate(lines)}
    below = Counter([upper for uppers in above.values() for upper in uppers])
    stacks: list[list[Line]] = []
    stack_of: dict[Line, list[Line]] = {}
    for line, uppers in above.items():
        if len(uppers) == 1 and below[uppers[0]] == 1 and _is_next_line(uppers[0], line, body):
            stack = stack_of[uppers[0]]
        else:
            stacks.append(stack := [])
        stack.append(line)
        stack_of[line] = stack
    return stacks


def _just_above(lines: Sequence[Line], index: int) -> list[Line]:
    line = lines[index]
    found: list[Line] = []
    highest, lowest = line.base - 3 * line.size, line.base - 0.6 * line.size
    for earlier in range(index - 1, max(index - 60, -1), -1):
        other = lines[earlier]
        if other.base < highest:
            break
        if other.base < lowest and other.left < line.right and other.right > line.left:
            is_fragment = len(other.text) < 4 and other.size < 0.85 * line.size
            if is_fragment or other.runs[0].inset != line.runs[0].inset:
                continue
            found.append(other)
            highest = max(highest, other.base - 0.4 * line.size)
    return found


def _is_next_line(upper: Line, line: Line, body: Body) -> bool:
    if abs(upper.size - line.size) > 0.06 * line.size and not _runs_on(upper, line):
        return False
    spacing = (line.base - upper.base) / line.size
    if line.page.recognised and any(
        upper.bottom < r.top < line.top for r in line.page.rules if shared_width(r, line) > 0
    ):
        return False
    if spacing < max(1.5, 1.2 * body.pitch / body.size):
        return True
    if upper.font != line.font or ends_sentence(upper.text) or len(upper.text) < 25:
        return False
    if is_formula(upper):
        return False
    is_display = line.size > 1.15 * body.size and spacing < 2.1
    return is_display or (abs(upper.left - line.left) < 4 * line.size and starts_midway(line.text))


def _runs_on(upper: Line, line: Line) -> bool:
    """A run-in heading, or a name in a font of its own, can set the size of a line of text."""
    last, first = upper.runs[-1], line.runs[0]
    if line.page.recognised:
        return abs(upper.left - line.left) < line.size and starts_midway(line.text)
    if not 0.75 < upper.size / line.size < 1.35:
        return False
    if _LAST_NAME.fullmatch(line.text) and not first.font.bold and len(upper.text) > 35:
        return abs(upper.left - line.left) < 2 and not ends_sentence(upper.text)
    is_alike = last.size == first.size and last.font in (first.font, line.font)
    is_alike |= upper.runs[0].font.bold and (last.size, last.font) == (line.size, line.font)
    return is_alike and (len(last.text) > 2 or last.text == " a")


def _paragraphs(stack: list[Line]) -> Iterator[list[Line]]:
    if len(stack) == 1:
        yield stack
        return
    pitch = median_low([line.base - upper.base for upper, line in pairwise(stack)])
    rights = [line.right for line in stack]
    start = 0
    for index in range(1, len(stack)):
        upper, line = stack[index - 1], stack[index]
        margin = max(rights[max(index - 3, 0) : index + 2])
        if (
            _is_named(upper, line, stack[start])
            or _is_display_edge(upper, line)
            or _changes_style(upper, line, margin)
            or _starts_paragraph(upper, line, stack[start], margin, pitch)
        ):
            yield stack[start:index]
            start = index
    yield stack[start:]


def _is_named(upper: Line, line: Line, first: Line) -> bool:
    """A usual heading, on a line of its own, needs no other sign."""
    if ends_sentence(upper.text) and _opens_aside(line):
        return True
    if len(line.text) < 25 and ends_sentence(upper.text) and part_named(line.text):
        return not line.text.endswith(".")
    is_over_text = upper is first and len(upper.text) < 25 < len(line.text)
    return is_over_text and not starts_midway(line.text) and part_named(upper.text) is not None


def _is_display_edge(upper: Line, line: Line) -> bool:
    """A formula that is set in from the text can follow it as closely as another line."""
    inner, outer = (line, upper) if line.left > upper.left else (upper, line)
    return inner.left - outer.left > 2.5 * line.size and is_formula(inner) and not is_formula(outer)


def _opens_aside(line: Line) -> bool:
    """Keywords and declarations follow the text with a label and a colon, but with no space."""
    label, colon, _ = line.text.partition(":")
    return bool(colon) and label[:1].isupper() and part_named(label) in (Part.LIST, Part.NOTES)


def _changes_style(upper: Line, line: Line, margin: float) -> bool:
    """A heading sits on its paragraph, or under the one before, with no more space than a line."""
    before, after = upper.runs[-1].font, line.runs[0].font
    if upper.font == line.font or before == after or starts_midway(line.text):
        return False
    is_over_text = (upper.font.bold and not line.font.bold) or _has_room(upper, line, margin)
    if is_uniform(upper) and not upper.font.maths and is_over_text:
        return True
    return is_uniform(line) and line.font.bold and ends_sentence(upper.text)


def is_uniform(line: Line) -> bool:
    others = [len(run.text) for run in line.runs if run.font != line.font]
    return sum(others) < 0.2 * len(line.text)


def _has_room(upper: Line, line: Line, margin: float) -> bool:
    """Whether the next word would have fitted, so that the line was ended on purpose."""
    word = len(line.text.partition(" ")[0]) / len(line.text) * (line.right - line.left)
    return margin - upper.right > 1.15 * word + line.size


def _starts_paragraph(upper: Line, line: Line, first: Line, margin: float, pitch: float) -> bool:
    indent = (line.left - upper.left) / line.size
    is_spaced = line.base - upper.base > 1.15 * pitch + (2 if line.page.recognised else 0.3)
    if abs(indent) < 0.5 and margin - upper.right < line.size and line.text[0].islower():
        return False
    if BULLET.match(line.text) and (line.text[0] not in "-–—" or ends_sentence(upper.text)):
        return True
    is_in_figure = first.text.startswith("(a)") or not any(map(str.isalpha, upper.text))
    if is_in_figure and CAPTION.match(line.text):
        return True
    if NOTE_MARK.match(line.text) and NOTE_MARK.match(first.text):
        return True
    if abs(centre(upper) - centre(line)) < 0.4 * line.size and abs(indent) > 0.5:
        is_alike = (wordiness(upper.text) < 0.3) == (wordiness(line.text) < 0.3)
        is_ended = upper.text.endswith(".") and len(line.text) < len(upper.text) / 2
        return is_spaced or is_ended or upper.font != line.font or not is_alike
    if abs(indent) > 5:
        return not starts_midway(line.text) or _has_room(upper, line, margin)
    if starts_midway(line.text):
        ends_caption = CAPTION.match(first.text) and ends_sentence(upper.text)
        return bool(is_spaced or ends_caption) and _has_room(upper, line, margin)
    if is_spaced or _has_room(upper, line, margin):
        return True
    if _is_next_item(first, line):
        return True
    if not ends_sentence(upper.text) and not upper.text.endswith(";"):
        return False
    if starts_item(line.text) and (abs(indent) > 0.5 or starts_item(first.text)):
        return True
    hangs = upper is first and (starts_item(first.text) or CAPTION.match(first.text))
    return indent > 0.6 and not hangs


def _is_next_item(first: Line, line: Line) -> bool:
    return abs(first.left - line.left) < line.size and are_in_turn(first.text, line.text)
