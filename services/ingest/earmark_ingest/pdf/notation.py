"""A line's text, with raised and lowered runs and small fractions written out."""

import re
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
_TALL = set("√∛∜∑∏∫")
_SCRIPT = re.compile(r"[_^]\{[^{}]*\}|[⁰¹²³⁴-⁹₀-₉]")
_ELEMENT = re.compile(r"[A-Z][a-z]?\b")
"""A raised number before one, as in "of ¹⁴C", keeps the space that precedes it."""
_SUM = re.compile(r".[+−–\- ]")
_SUM_OR_PRODUCT = re.compile(r".[+−–\- ]|\d[^\d.,]|^[^\d√∂∆Δ][^(]{1,2}$")


def is_tall(run: Run) -> bool:
    """A root, a large operator or a bracket, whose size and place say little of its line."""
    return run.text[-1] in _TALL or is_extension(run.font.name)


def write_line(runs: Sequence[Run], base: float, size: float, rules: Sequence[Rect] = ()) -> str:
    if len(runs) == 1:
        return mend(runs[0].text).strip()
    bases = [run.base for run in runs]
    if min(bases) < base - 0.18 * size and max(bases) > base + 0.07 * size:
        runs = _with_fractions(runs, base, size, rules)
    shifts = [_shift(run, base, size) for run in runs]
    if not any(shifts):
        return mend("".join([run.text for run in runs])).strip()
    for index in range(1, len(runs)):
        # A script's own script can land back near the baseline.
        if shifts[index - 1] and runs[index].size < 0.85 * runs[index - 1].size:
            shifts[index] = shifts[index - 1]
    groups = [
        (shift, [run for run, _ in group])
        for shift, group in groupby(zip(runs, shifts, strict=True), key=lambda pair: pair[1])
    ]
    pieces = [_script(shift, group, rules) for shift, group in groups]
    for index, (shift, group) in enumerate(groups[:-1]):
        if shift == "^" and group[0].text[0] == " " and _ELEMENT.match(pieces[index + 1]):
            pieces[index] = f" {pieces[index]}"
    return mend("".join(pieces)).strip().replace("L^{A}TEX", "LaTeX")


def _shift(run: Run, base: float, size: float) -> str:
    if run.size > 0.92 * size or -0.07 * size < base - run.base < 0.18 * size or is_tall(run):
        return ""
    if len(run.text) > 25 and run.text.count(" ") > 3 and run.text.islower():
        return ""
    return "^" if run.base < base else "_"


def _script(shift: str, runs: Sequence[Run], rules: Sequence[Rect]) -> str:
    if not shift:
        return "".join([run.text for run in runs])
    size = max(run.size for run in runs)
    # An exponent that is only a fraction has nothing on its own baseline.
    bases = [run.base for run in runs if run.size == size]
    bare = write_line(runs, (min(bases) + max(bases)) / 2, size, rules)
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
    typed = [run for run in runs if "--" in run.text and not run.text.strip(" -")]
    bars = [rule for rule in rules if 0.1 < (base - (rule.top + rule.bottom) / 2) / size < 0.45]
    bars += [Rect(run.left, base - size / 4, run.right, base - size / 4) for run in typed]
    runs = [run for run in runs if run not in typed]
    for bar in bars:
        parts = [run for run in runs if bar.left - 1 < run.left and run.right < bar.right + 1.5]
        over = [run for run in parts if run.base < bar.top]
        under = [run for run in parts if run.base > base]
        if over and under:
            text = f" {_term(over, _SUM)}/{_term(under, _SUM_OR_PRODUCT)}"
            whole = Run(text, bar.left, bar.right, base, size, over[0].font)
            runs = [whole if run is parts[0] else run for run in runs if run not in parts[1:]]
    return runs


def _term(runs: Sequence[Run], compound: re.Pattern[str]) -> str:
    main = max(runs, key=lambda run: (not is_tall(run), run.size))
    text = write_line(sorted(runs, key=lambda run: run.left), main.base, main.size)
    return f"({text})" if compound.search(_SCRIPT.sub("", text)) else text
