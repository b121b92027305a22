"""Finds the part of a paper that a listener names."""

from earmark.figures import figures_in
from earmark.languages import Lang
from earmark.paper import Passage
from earmark_answer.index import PaperIndex
from earmark_answer.labels import Label, labels_in, own_label
from earmark_answer.words import content_stems

_GENERIC = set(content_stems("section part chapter bit called named"))
_BEGINNING = set(content_stems("beginning start top title shuru shuruaat"))
_SAME_PART = [
    set(content_stems(names))
    for names in (
        "introduction intro background",
        "methods methodology materials approach",
        "results findings",
        "conclusion concluding end discussion",
        "references bibliography",
    )
]


def named_part(name: str, paper: PaperIndex, lang: Lang) -> Passage | None:
    """The first passage of "the results", "section 3.2", "table 2" or "page five"."""
    wanted = set(content_stems(name, lang)) - _GENERIC
    # "The start of the results" is the results.
    return _by_number(name, paper, lang) or _by_heading(wanted - _BEGINNING or wanted, paper)


def _by_number(name: str, paper: PaperIndex, lang: Lang) -> Passage | None:
    for figure in reversed(figures_in(name, lang)):
        if figure.form in ("words", "article"):
            name = f"{name[: figure.start]}{figure.value}{name[figure.end :]}"
    for label, _, _ in labels_in(f"section {name}" if name[:1].isdigit() else name):
        for passage in paper.passages:
            if label in (own_label(passage), Label("pa", str(passage.page))):
                return passage
    return None


def _by_heading(wanted: set[str], paper: PaperIndex) -> Passage | None:
    if not wanted:
        return None
    headings = [(set(content_stems(start.section)), start) for start in paper.section_starts]
    fitting = [(words, start) for words, start in headings if wanted <= words]
    if not fitting:
        alike = {word for names in _SAME_PART if wanted <= names for word in names}
        fitting = [(words, start) for words, start in headings if alike & words]
    if fitting:
        # A structured abstract has its own "Results", so the later of two equals is meant.
        return min(reversed(fitting), key=lambda fit: (fit[1].level, len(fit[0])))[1]
    if wanted == {"abstract"} and paper.opening:
        return paper.opening[0]
    return paper.passages[0] if wanted <= _BEGINNING and paper.passages else None
