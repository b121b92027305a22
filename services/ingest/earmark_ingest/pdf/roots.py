"""Root signs that an equation editor draws as strokes. Without one, √N would be read as N."""

from collections.abc import Sequence

from earmark_ingest.pdf.page import Rect, Run

# In points.
_TALLEST, _WIDEST = 20, 150
_MOST_SIGNS = 30


def with_drawn_roots(runs: Sequence[Run], pictures: Sequence[Rect]) -> Sequence[Run]:
    signs = [p for p in pictures if p.bottom - p.top < _TALLEST and p.right - p.left < _WIDEST]
    for sign in signs if len(signs) <= _MOST_SIGNS else ():
        if terms := _under(sign, runs):
            first, last = terms[0], max(terms, key=lambda run: run.right)
            is_sum = any(set(run.text.strip()[run is first :]) & set("+−–-/") for run in terms)
            written = {last: last._replace(text=last.text + ")" * is_sum)}
            text = " √" + "(" * is_sum + written.get(first, first).text.lstrip()
            written[first] = first._replace(text=text, left=sign.left)
            runs = [written.get(run, run) for run in runs]
    return runs


def _under(sign: Rect, runs: Sequence[Run]) -> list[Run]:
    """A root reaches just over its terms and ends with them, with room for its hook before."""
    level = [run for run in runs if sign.top + run.size / 2 < run.base < sign.bottom + 1]
    terms = sorted(
        (run for run in level if run.right > sign.left + 1 and run.left < sign.right - 1),
        key=lambda run: run.left,
    )
    if not terms:
        return []
    first = terms[0]
    if not (first.font.italic or first.font.maths or first.text.strip().isdecimal()):
        return []
    hook = (first.left - sign.left) / first.size
    overhang = (sign.right - max(run.right for run in terms)) / first.size
    return terms if 0.25 < hook < 0.9 and -0.15 < overhang < min(0.2, hook / 2) else []
