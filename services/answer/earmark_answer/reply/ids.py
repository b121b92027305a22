"""Passage ids as models write them: [p12], [p12, p13], [p12][p13], [p12-p14], [none]."""

import re

_ID = r"(?:passages? )?p\.? ?\d{1,6}(?:s\d+)?"
_BETWEEN = r"\s*+(?:,? ?and|[,;&–-]|aur|to)?\s*+"
IDS = rf"(?i:[\[【]{{1,2}}\^?\s*{_ID}(?:{_BETWEEN}(?:{_ID}|\d{{1,6}}\b))*+\s*[\]】]{{1,2}})"
RUN_OF_IDS = rf"{IDS}(?:(?:[\s,;]|and)*{IDS})*"
NONE = re.compile(r"\[\s*none\s*\]", re.IGNORECASE)

_LONGEST_RANGE = 12


def ids_in(citation: str) -> list[str]:
    found = []
    for first, last in re.findall(r"(\d+)(?:s\d+)?(?:\s*(?:[–-]|to)\s*[pP]?(\d+))?", citation):
        spanned = range(int(first), int(last or first) + 1)
        numbers = spanned if 0 < len(spanned) <= _LONGEST_RANGE else (int(first), int(last))
        found += [f"p{number}" for number in numbers]
    return found
