"""Root signs, and how far they reach. Without them √N would be N, and √(n − 1) would be √n − 1."""

import re
from collections.abc import Sequence

from earmark_ingest.pdf.page import Rect, Run

# In points.
_TALLEST, _WIDEST = 20, 150
_MOST_SIGNS = 30

_SIGN_OF = {"3": "∛", "4": "∜"}
_COMPOUND = re.compile(r".[+−–/∑-]")
_TERM_END = re.compile(r"[\w)\]](?!\w)")


def with_roots(
    runs: Sequence[Run], rules: Sequence[Rect], pictures: Sequence[Rect]
) -> Sequence[Run]:
    """TeX sets a sign and rules a bar from its top. Equation editors draw the whole in strokes."""
    for sign in [run for run in runs if run.text[-1] == "√"][:_MOST_SIGNS]:
        runs = _with_index(sign, _with_bar(sign, runs, rules))
    drawn = [p for p in pictures if p.bottom - p.top < _TALLEST and p.right - p.left < _WIDEST]
    for area in drawn if len(drawn) <= _MOST_SIGNS else ():
        if _is_root(area, terms := _under(area, runs)):
            first, *others = _enclosed(terms, area.right)
            signed = first._replace(text=f" √{first.text.lstrip()}", left=area.left)
            runs = _replaced(runs, terms, [signed, *others])
    return runs


def _with_bar(sign: Run, runs: Sequence[Run], rules: Sequence[Rect]) -> Sequence[Run]:
    for bar in rules:
        if abs(bar.left - sign.right) < 1.5 and 0.2 < (sign.base - bar.top) / sign.size < 1.3:
            area = Rect(sign.right, bar.top, bar.right, sign.base + sign.size / 2)
            terms = [run for run in _under(area, runs) if run is not sign]
            return _replaced(runs, terms, _enclosed(terms, bar.right)) if terms else runs
    return runs


def _with_index(sign: Run, runs: Sequence[Run]) -> Sequence[Run]:
    """The small figure in the crook of a cube or fourth root."""
    for run in runs:
        is_inside = sign.left - 1 < run.left and run.right < sign.right
        if is_inside and 0 < sign.base - run.base < sign.size and run.text.strip() in _SIGN_OF:
            signed = sign._replace(text=sign.text[:-1] + _SIGN_OF[run.text.strip()])
            return [signed if each is sign else each for each in runs if each is not run]
    return runs


def _under(area: Rect, runs: Sequence[Run]) -> list[Run]:
    level = [run for run in runs if area.top + run.size / 2 < run.base < area.bottom + 1]
    inside = (run for run in level if run.right > area.left + 1 and run.left < area.right - 1)
    return sorted(inside, key=lambda run: run.left)


def _is_root(area: Rect, terms: Sequence[Run]) -> bool:
    """A root reaches just over its terms and ends with them, with room for its hook before."""
    if not terms:
        return False
    first = terms[0]
    if not (first.font.italic or first.font.maths or first.text.strip().isdecimal()):
        return False
    hook = (first.left - area.left) / first.size
    overhang = (area.right - max(run.right for run in terms)) / first.size
    return 0.25 < hook < 0.9 and -0.15 < overhang < min(0.2, hook / 2)


def _enclosed(terms: Sequence[Run], right: float) -> list[Run]:
    """In brackets if they are several. The last run can go on past the root's `right`."""
    *others, last = terms
    share = (right - last.left) / max(last.right - last.left, 1) * len(last.text)
    ends = [found.end() for found in _TERM_END.finditer(last.text)]
    end = min(ends, key=lambda place: abs(place - share), default=len(last.text))
    if not _COMPOUND.search("".join([*(run.text for run in others), last.text[:end]]).strip()):
        return list(terms)
    size, base = max((run.size, run.base) for run in terms)
    if last.size < size:
        # Written into a script, the bracket would be lowered with it.
        closed = [*terms, Run(")", last.right, last.right, base, size, last.font)]
    else:
        closed = [*others, last._replace(text=f"{last.text[:end]}){last.text[end:]}")]
    return [closed[0]._replace(text=f"({closed[0].text.lstrip()}"), *closed[1:]]


def _replaced(runs: Sequence[Run], old: Sequence[Run], new: Sequence[Run]) -> list[Run]:
    """Each in its place. What `new` has over follows the last."""
    written = {run: [each] for run, each in zip(old, new, strict=False)}
    written[old[-1]] += new[len(old) :]
    return [each for run in runs for each in written.get(run, [run])]
