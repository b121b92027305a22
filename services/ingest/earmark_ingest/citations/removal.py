"""Each style of citation in turn leaves a gap, and then the gaps are closed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from earmark.paper import Kind
from earmark_ingest.citations.dated import drop_asides
from earmark_ingest.citations.gaps import GAP, close_gaps
from earmark_ingest.citations.numbered import drop_round, drop_square, name_equations
from earmark_ingest.citations.raised import drop_raised
from earmark_ingest.citations.style import find_style

_UNRESOLVED = re.compile(r"(?<= )[(\[]\?[?, ]*[)\]]")
"""What LaTeX prints for a citation that it cannot find."""


class Bare(NamedTuple):
    text: str
    cited: list[str]
    """The ids of the reference entries that it named."""


class Citations:
    def __init__(self, passages: Sequence[tuple[str, Kind, str]]) -> None:
        """Takes the id, kind and text of each of the paper's passages."""
        self._style = find_style(passages)

    def remove(self, sentence: str) -> Bare:
        cited: list[str] = []
        text = _UNRESOLVED.sub(GAP, sentence.replace(GAP, ""))
        for drop in (drop_square, drop_round, drop_raised, drop_asides):
            text = drop(text, self._style, cited)
        text = name_equations(close_gaps(text), self._style)
        return Bare(text if text == sentence or re.search(r"\w", text) else "A citation.", cited)
