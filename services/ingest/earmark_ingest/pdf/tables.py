"""Finding what belongs to a table's or a listing's caption."""

from collections.abc import Sequence

from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.page import Area, Rect, around, shared_height, shared_width
from earmark_ingest.pdf.patches import Patch, fills_column, is_running_text, patch_of
from earmark_ingest.pdf.ruling import ruled_beside
from earmark_ingest.pdf.table_notes import claim_table_notes
from earmark_ingest.pdf.wording import CAPTION


def claim_tables(patches: list[Patch], body: Body) -> list[Patch]:
    """The cells of each become one patch."""
    for caption in [patch for patch in patches if patch.role == "caption"]:
        label = CAPTION.match(caption.text)
        if (
            label
            and (label["table"] or label["listing"])
            and (cells := _cells(caption, patches, body))
        ):
            lines = [line for cell in cells for line in cell.lines]
            taken = set(cells)
            patches = [patch for patch in patches if patch not in taken]
            patches.insert(
                patches.index(caption) + 1, patch_of(lines, "code" if label["listing"] else "table")
            )
            claim_table_notes(around(cells), patches, body)
    return patches


def _cells(caption: Patch, patches: Sequence[Patch], body: Body) -> list[Patch]:
    """On whichever side of the caption has a table nearer."""

    def distance(cells: Sequence[Patch]) -> float:
        is_grid = sum(len(cell.lines) for cell in cells) >= 4
        return -shared_height(caption, around(cells)) if is_grid else 1e6

    below, above = (_grown(caption, patches, body, down) for down in (True, False))
    below += [p for p in ruled_beside(caption, patches, body, down=True) if p not in below]
    ruled_above = ruled_beside(caption, patches, body, down=False)
    above += [patch for patch in ruled_above if patch not in above]
    # A caption further up would have taken a table above, so that one has none unless this is it.
    lead = -body.size if ruled_above else body.size
    return below if distance(below) <= distance(above) + lead else above


def _grown(caption: Patch, others: Sequence[Patch], body: Body, down: bool) -> list[Patch]:
    """Outward from the caption, until running text, a wide space or the last rule."""

    def near(area: Area) -> float:
        return area.top if down else -area.bottom

    def far(area: Area) -> float:
        return area.bottom if down else -area.top

    reach = _reach(caption, others, body, down)
    rules = [near(rule) for rule in caption.page.rules if shared_width(rule, reach) > 30]
    edge = far(caption)
    within = sorted(
        (p for p in others if shared_width(p, reach) > 0 and near(p) > edge - 3), key=near
    )
    stop = min((near(p) for p in within if p.role or fills_column(p, body)), default=1e6)
    last_rule = max((rule for rule in rules if rule < stop), default=-1e6)
    cells: list[Patch] = []
    for index, patch in enumerate(within):
        around_it = within[max(index - 15, 0) : index] + within[index + 1 : index + 4]
        is_in_row = any(shared_height(patch, other) > 2 for other in around_it)
        has_rule_ahead = last_rule > far(patch) - 2
        is_past_rule = bool(cells) and any(edge - 2 < rule < near(patch) + 2 for rule in rules)
        gap = (near(patch) - edge) / max(body.size, body.pitch / 1.3)
        if near(patch) >= stop or gap > (5 if has_rule_ahead or is_in_row or not cells else 1.8):
            break
        if is_running_text(patch, body) and _is_outside(
            patch, is_in_row, has_rule_ahead, is_past_rule, gap
        ):
            break
        is_heading = bool(cells) and patch.size > cells[0].size + 0.4 and gap > 0.8
        is_note = is_past_rule and not (has_rule_ahead or is_in_row)
        if is_note or (is_heading and not is_in_row):
            break
        cells.append(patch)
        edge = max(edge, far(patch))
    return cells


def _is_outside(
    text: Patch, is_in_row: bool, has_rule_ahead: bool, is_past_rule: bool, gap: float
) -> bool:
    """Cells can hold text as wide as a column, but only among other cells and between rules."""
    if len(text.lines) == 1:
        return not (is_in_row or (has_rule_ahead and gap < 1))
    return not (is_in_row and has_rule_ahead) or (is_past_rule and gap > 1.2)


def _reach(caption: Patch, others: Sequence[Patch], body: Body, down: bool) -> Rect:
    """How far a table can extend sideways: its first rule, or else its column or the page."""
    page, edge = caption.page, caption.bottom if down else caption.top
    rules = [rule for rule in page.rules if -3 < (rule.top - edge) * (1 if down else -1) < 45]
    left, right = caption.left, caption.right
    for rule in sorted(rules, key=lambda rule: abs(rule.left - caption.left)):
        if rule.left < right + 3 and rule.right > left - 3:
            left, right = min(left, rule.left), max(right, rule.right)
    band = Rect(left, edge - 70, right, edge + 70)
    if any(shared_width(rule, band) > 50 for rule in rules):
        return band
    beside = [
        other
        for other in others
        if is_running_text(other, body)
        and shared_width(other, band) < 0 < shared_height(other, band)
    ]
    # The next column's paragraphs do not all reach equally far into the gutter.
    before = (min(other.right + body.size, left) for other in beside if other.right < left)
    after = (max(other.left - body.size, right) for other in beside if other.left > right)
    return band._replace(left=max(before, default=0), right=min(after, default=page.width))
