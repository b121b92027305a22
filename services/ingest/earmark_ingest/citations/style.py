"""How one paper cites. (3) or x⁵ is a citation in some papers and not in others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from earmark.paper import Kind
from earmark_ingest.citations.bibliography import Bibliography

NUMBERS = r"\d{1,3}(?: ?[,;–—−-]{1,2} ?\d{1,3})*"
PLACE = r"(?:pp?\.|[Cc]h(?:ap(?:ter)?)?\.?|[Ss]ec(?:t|tion)?\.?|§|Theorem|Thm\.|Lemma|Table|Fig\.)"
"""What may follow a citation, to say where in the work to look."""

_SQUARE = re.compile(r"\[\d")
_ROUND = re.compile(rf"\((?<=[a-z]{{3}} \(){NUMBERS}\)[.,;]")
_DATED = re.compile(r"(?:19|20)(?:(?<=[a-z.,] ..)|(?<=[a-z.,] \(..))\d\d[a-z]?[;)]")
_RAISED = re.compile(
    r"[¹²³⁴-⁹^](?:(?<=[a-z]{4}.)|(?<=[a-z)][.,].))(?:\{\d|(?<!\^)[⁰¹²³⁴-⁹]*+(?![A-Z]))"
)


@dataclass(frozen=True)
class Style:
    bibliography: Bibliography
    is_raised: bool
    is_round: bool
    is_dated: bool
    is_numbered: bool
    equations: int


def find_style(passages: Sequence[tuple[str, Kind, str]]) -> Style:
    prose = " ".join(text for _, kind, text in passages if kind == "paragraph")
    square, rounded, dated, raised = (
        len(pattern.findall(prose)) for pattern in (_SQUARE, _ROUND, _DATED, _RAISED)
    )
    return Style(
        Bibliography({name: text for name, kind, text in passages if kind == "reference"}),
        is_raised=raised >= max(3, square, dated, rounded),
        is_round=rounded > max(4, square, dated, raised),
        is_dated=dated > max(4, 3 * square),
        is_numbered=max(square, rounded, raised) > max(9, 2 * dated),
        equations=sum(kind == "equation" for _, kind, _ in passages),
    )
