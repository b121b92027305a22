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
_DOT = re.compile(r"(?<=\d)·(?=\d)")
_BELOW_ONE = re.compile(r"(?<![\w.])0([.·])\d")


def words_in(runs: Sequence[Run], size: float) -> list[str]:
    """Not those in scripts, nor the names of functions."""
    texts = [
        run.text if run.size > 0.85 * size and not run.font.maths else _masked(run.text)
        for run in runs
    ]
    return _WORD.findall("".join(texts))


def _masked(text: str) -> str:
    return "(0" if text.startswith("(") else f" {text[:1]}0"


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


def space_products(lines: Sequence[Line]) -> None:
    """A tight line closes up 12 · 15. That is a decimal only in a paper that raises its points."""
    dotted = [line for line in lines if "·" in line.text and _DOT.search(line.text)]
    if dotted and {point for line in lines for point in _BELOW_ONE.findall(line.text)} == {"."}:
        for line in dotted:
            if any(run.font.maths and "·" in run.text for run in line.runs):
                line.text = _DOT.sub(" · ", line.text)
