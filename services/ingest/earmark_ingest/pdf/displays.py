"""What stands between the paragraphs: equations, small tables and stray matter."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.mathematics import has_signs
from earmark_ingest.pdf.page import holds, shared_height
from earmark_ingest.pdf.patches import Patch, patch_of
from earmark_ingest.pdf.rows import Row, rows_of
from earmark_ingest.pdf.wording import EQUATION_NUMBER, RELATION, starts_midway


def claim_displays(patches: Sequence[Patch], body: Body) -> Iterator[Patch]:
    """After this every patch has a role."""
    for (is_free, _), run in groupby(patches, lambda p: (p.role is None, p.page.number)):
        if is_free:
            for group in _clusters(list(run), body):
                yield from _claim(group, body)
        else:
            yield from run


def _clusters(patches: Sequence[Patch], body: Body) -> Iterator[list[Patch]]:
    """What stands together. An equation's number can be set well away from it."""
    cluster: list[Patch] = []
    for patch in patches:
        near = cluster[-12:]
        is_close = any(shared_height(patch, other) > -1.5 * body.pitch for other in near)
        if cluster and not (is_close or (_is_number(patch) and not any(map(_is_number, near)))):
            yield from _by_number(cluster)
            cluster = []
        cluster.append(patch)
    yield from _by_number(cluster)


def _by_number(cluster: Sequence[Patch]) -> list[list[Patch]]:
    """Equations that stand under each other are parted if each has a number."""
    parts: list[list[Patch]] = [[]]
    for patch in cluster:
        near = parts[-1][-12:]
        is_under = any(map(_is_number, near)) and all(shared_height(patch, p) < -2 for p in near)
        if is_under and RELATION.search(patch.text):
            parts.append([])
        parts[-1].append(patch)
    if len(parts) > 1 and not any(EQUATION_NUMBER.search(patch.text) for patch in parts[-1]):
        parts[-2:] = [parts[-2] + parts[-1]]
    return parts


def _is_number(patch: Patch) -> bool:
    return EQUATION_NUMBER.fullmatch(patch.text) is not None


def _claim(group: Sequence[Patch], body: Body) -> list[Patch]:
    lines = [line for patch in group for line in patch.lines]
    rows = rows_of(lines)
    if _is_equation(rows, body):
        return [patch_of(lines, "equation")]
    if _is_grid(rows) or (len(rows) > 2 and all(len(row) == 2 for row in rows)):
        return [patch_of(lines, "table")]
    page = group[0].page
    if not page.recognised and all(any(holds(a, p) for a in page.pictures) for p in group[:5]):
        return []
    words = [patch for patch in group if body.has_size(patch.size) and patch.wordiness > 0.3]
    for patch in words:
        is_text = patch.font == body.font or starts_midway(patch.text)
        is_alone = len(rows) == len(lines) or patch.text.count(" ") > 3
        patch.role = "paragraph" if is_text and is_alone else "footnote"
    return words


def _is_equation(rows: Sequence[Row], body: Body) -> bool:
    lines = [line for row in rows for line in row]
    size = max(line.size for line in lines)
    if size < 0.7 * body.size:
        return False
    if len(lines) == 1 and lines[0].right - lines[0].left < 1.2 * body.size:
        return False
    is_numbered = len(lines) < 60 and any(EQUATION_NUMBER.search(row[-1].text) for row in rows)
    is_signed = any(map(has_signs, lines))
    if size < 0.85 * body.size and not is_numbered:
        return any("=" in line.text and any(run.font.maths for run in line.runs) for line in lines)
    if size < 0.85 * body.size or _is_grid(rows):
        return is_numbered and is_signed
    return is_numbered or is_signed


def _is_grid(rows: Sequence[Row]) -> bool:
    """Stacked fractions also make rows, but in the fonts of mathematics."""
    maths = [any(run.font.maths for run in line.runs) for row in rows for line in row]
    is_wide = sum(len(row) >= 3 for row in rows) >= max(3, len(rows) / 2)
    return is_wide and sum(maths) < 0.4 * len(maths)
