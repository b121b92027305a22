"""Telling formulas from words."""

import re
from collections.abc import Sequence

from earmark_ingest.pdf.page import Line, Run
from earmark_ingest.pdf.wording import RELATION

_OPERATORS = (
    "log|exp|sinh?|cosh?|tanh?|(?:arg|soft)?m(?:in|ax)|arg|lim|sup|inf|det|var|cov|diag|mod|sgn|vec"
)
_WORD = re.compile(
    rf"\b(?!(?:{_OPERATORS})\b)(?:[A-Za-zÀ-ž][a-zà-ž]{{2,}}|[AaIi][fnst]|o[fnr]|b[ey]|[ST]o|[st]o|[Ww]e)"
    r"\b(?![(\[])"
)
_BROKEN_WORD = re.compile(r"[a-z]{2}-$")


def words_in(runs: Sequence[Run], size: float) -> list[str]:
    """Not those in scripts, nor the names of functions."""
    texts = [
        run.text if run.size > 0.85 * size and not run.font.maths else f" {run.text[:1]}0"
        for run in runs
    ]
    return _WORD.findall("".join(texts))


def has_signs(line: Line) -> bool:
    signs = sum([run.font.maths for run in line.runs])
    return line.font.maths or signs > 1 or RELATION.search(line.text) is not None


def is_formula(line: Line) -> bool:
    if not has_signs(line) or _BROKEN_WORD.search(line.text):
        return False
    printed = sum([len(run.text) for run in line.runs])
    return sum(map(len, words_in(line.runs, line.size))) < 0.2 * printed


def starts_with_word(line: Line) -> bool:
    return not line.runs[0].font.maths and _WORD.match(line.text) is not None
