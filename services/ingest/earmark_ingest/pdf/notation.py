"""A line's text, with raised and lowered runs and small fractions written out."""

from collections.abc import Sequence
from itertools import groupby

from earmark_ingest.pdf.characters import mend
from earmark_ingest.pdf.fonts import is_extension
from earmark_ingest.pdf.page import Rect, Run

_PLAIN = "0123456789+-−=()"
_SCRIPTS = {
    "^": str.maketrans(_PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾"),
    "_": str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎"),
}
_ALREADY_RAISED = set("′″°®™©’'")
_HANGING = set("√∑∏∫")


def hangs(run: Run) -> bool:
    """Roots and large operators hang from their origin, which says nothing of their line."""
    return run.text[-1] in _HANGING or is_extension(run.font.name)


def write_line(runs: Sequence[Run], base: float, size: float, rules: Sequence[Rect]) -> str:
    shifts = [_shift(run, base, size) for run in runs] if len(runs) > 1 else []
    if not any(shifts):
        return mend("".join([run.text for run in runs])).strip()
    if "^" in shifts and "_" in shifts:
        runs = _with_fractions(runs, base, size, rules)
        shifts = [_shift(run, base, size) for run in runs]
    for index in range(1, len(runs)):
        # A script's own script can land back near the baseline.
        if shifts[index - 1] and runs[index].size < 0.85 * runs[index - 1].size:
            shifts[index] = shifts[index - 1]
    pieces = [
        _script(shift, [run for run, _ in group])
        for shift, group in groupby(zip(runs, shifts, strict=True), key=lambda pair: pair[1])
    ]
    return mend("".join(pieces)).strip().replace("L^{A}TEX", "LaTeX")


def _shift(run: Run, base: float, size: float) -> str:
    if run.size > 0.92 * size or -0.07 * size < base - run.base < 0.18 * size or hangs(run):
        return ""
    if len(run.text) > 25 and run.text.count(" ") > 3 and run.text.islower():
        return ""
    return "^" if run.base < base else "_"


def _script(shift: str, runs: Sequence[Run]) -> str:
    if not shift:
        return "".join([run.text for run in runs])
    main = max(runs, key=lambda run: run.size)
    bare = write_line(runs, main.base, main.size, ())
    if bare in ("◦", "∘"):
        return "°"
    if set(bare) <= _ALREADY_RAISED:
        return bare
    if shift == "^" and bare[0] == "–" and bare[1:].isdigit():
        bare = f"−{bare[1:]}"
    if set(bare) <= set(_PLAIN):
        return bare.translate(_SCRIPTS[shift])
    return f"{shift}{{{bare}}}"


def _with_fractions(
    runs: Sequence[Run], base: float, size: float, rules: Sequence[Rect]
) -> Sequence[Run]:
    """Runs over and under a short bar at the height of a minus sign become one: "1/(2n)"."""
    for bar in rules:
        if not (0.1 < (base - (bar.top + bar.bottom) / 2) / size < 0.45):
            continue
        parts = [run for run in runs if bar.left - 1 < run.left and run.right < bar.right + 1.5]
        over = [run for run in parts if run.base < bar.top and not hangs(run)]
        under = [run for run in parts if run.base > base or (hangs(run) and run.base > bar.top)]
        if over and under:
            text = f" {_term(over)}/{_term(under)}"
            whole = Run(text, bar.left, bar.right, base, size, over[0].font)
            runs = [whole if run is parts[0] else run for run in runs if run not in parts[1:]]
    return runs


def _term(runs: Sequence[Run]) -> str:
    main = max(runs, key=lambda run: (not hangs(run), run.size))
    text = write_line(sorted(runs, key=lambda run: run.left), main.base, main.size, ())
    return f"({text})" if set(text[1:]) & set("+−- ") else text
