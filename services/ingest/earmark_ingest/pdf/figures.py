"""Text inside figures: labels, legends and the ticks of axes."""

from collections.abc import Sequence

from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.page import Rect, around, holds, shared_height, shared_width
from earmark_ingest.pdf.patches import Patch, fills_column, is_running_text, reaching_into
from earmark_ingest.pdf.ruling import bands_of
from earmark_ingest.pdf.wording import CAPTION, ends_sentence, starts_midway


def drop_figure_text(patches: Sequence[Patch], body: Body) -> list[Patch]:
    captions = [patch for patch in patches if patch.role == "caption" and _is_of_figure(patch)]
    for caption in captions:
        _claim_framed(caption, patches, body)
    prose = [patch for patch in patches if patch.role is None and _is_prose(patch, body)]
    limits = prose + [patch for patch in patches if patch.role]
    figures = [area for caption in captions if (area := _figure(caption, limits, prose, body))]
    return [
        patch
        for patch in patches
        if patch in limits or not (patch.is_inset or any(holds(area, patch) for area in figures))
    ]


def _claim_framed(caption: Patch, patches: Sequence[Patch], body: Body) -> None:
    """A figure can be a box of text, such as a prompt or pseudocode, which answers may cite."""
    page = caption.page
    for frame in (
        *page.pictures,
        *(band for bands in bands_of(page.rules, body) for band in bands),
    ):
        if -2 < caption.top - frame.bottom < 2.5 * body.size and shared_width(frame, caption) > 0:
            inside = reaching_into(frame, patches)
            if all(
                p.role is None and frame.left + 1 < p.left < p.right < frame.right - 1
                for p in inside
            ):
                for patch in inside:
                    patch.role = "footnote" if _is_prose(patch, body) else None


def _is_prose(patch: Patch, body: Body) -> bool:
    is_long = len(patch.lines) > 1 or ends_sentence(patch.text) or patch.width > 0.95 * body.width
    is_plain = patch.font == body.font or (len(patch.lines) > 5 and not patch.is_inset)
    is_text = is_running_text(patch, body) and is_long and is_plain
    return is_text or (not patch.is_inset and (fills_column(patch, body) or _is_rest(patch, body)))


def _is_rest(patch: Patch, body: Body) -> bool:
    """Of a paragraph: its short last line, or the narrow lines that wrap round a figure."""
    is_plain = patch.font == body.font and body.has_size(patch.size) and patch.wordiness > 0.5
    is_flowing = len(patch.lines) > 3 or ends_sentence(patch.text)
    return is_plain and is_flowing and starts_midway(patch.text)


def _is_of_figure(caption: Patch) -> bool:
    label = CAPTION.match(caption.text)
    return label is not None and not (label["table"] or label["listing"])


def _figure(
    caption: Patch, limits: Sequence[Patch], prose: Sequence[Patch], body: Body
) -> Rect | None:
    """The artwork beside a narrow caption, or else above it, or else below it."""
    column = [
        other for other in limits if other is not caption and shared_width(other, caption) > 0
    ]
    ceiling = max((other.bottom for other in column if other.bottom < caption.top + 2), default=0)
    floor = min(
        (other.top for other in column if other.top > caption.top), default=caption.page.height
    )
    artwork = [
        area
        for area in (*caption.page.pictures, *caption.page.rules)
        if area.top > ceiling - 4
        and not any(shared_width(area, p) > 5 and shared_height(area, p) > -2 for p in prose)
    ]
    beside = [
        a
        for a in artwork
        if a.top < floor and a.bottom > caption.top and shared_width(a, caption) < 0
    ]
    if caption.width < 0.8 * body.width and len(caption.lines) > 2 and beside:
        return _clear_of(prose, around(beside), caption, ceiling, floor, 3 * body.size)
    for top, bottom in ((ceiling, caption.top), (caption.bottom, floor)):
        drawn = [area for area in artwork if top - 4 < area.top < bottom - 4]
        under = [area for area in drawn if shared_width(area, caption) > 0]
        if under and around(under).bottom - around(under).top > 2 * body.size:
            return _clear_of(prose, around(drawn), caption, top, bottom, 1.2 * body.size)
    return None


def _clear_of(
    prose: Sequence[Patch], drawn: Rect, caption: Patch, top: float, bottom: float, slack: float
) -> Rect:
    """Wide enough for labels around the artwork, but not into the column beside it."""
    left, upper, right, lower = around([drawn, caption])
    area = Rect(left - slack, max(upper - slack, top), right + slack, min(lower + slack, bottom))
    beside = [patch for patch in prose if shared_height(patch, area) > 5]
    return area._replace(
        left=max([area.left, *(patch.right for patch in beside if patch.right < caption.left)]),
        right=min([area.right, *(patch.left for patch in beside if patch.left > caption.right)]),
    )
