"""When to quote a table's row. The ranker reads rows badly, so the question's words decide.

Each passage is a list of its sentences or rows, the one with most of those words first.
"""

from decimal import Decimal

from earmark.figures import figures_in
from earmark_answer.index import PaperIndex
from earmark_answer.quoting.quotation import Quotation, quotable
from earmark_answer.words import content_stems

Passages = list[list[Quotation]]

_RARE = 3
_MOST_ROWS = 12


def rows_that_name(best: Passages, topic: list[str], paper: PaperIndex) -> Passages:
    """Puts first the rows with two of the question's words, one rare and not in the best two."""
    quoted = {word for each in best for word in content_stems(each[0].passage.text)}
    for word in (word for word in topic if word not in quoted):
        holders = [passage for passage, _ in paper.matches([word])]
        for table in (p for p in holders if p.kind == "table" and len(holders) <= _RARE):
            if rows := [row for row in quotable([table]) if _held(row, topic) > {word}]:
                return [rows[:_MOST_ROWS], best[0]]
    return []


def without_spare(best: Passages, topic: list[str]) -> Passages:
    """A row is long to hear. Beside one, a passage that adds nothing to the other is left out."""
    if len(best) < 2 or all(each[0].passage.kind != "table" for each in best):
        return best
    first, second = (each[0] for each in best)
    in_first, in_second = _held(first, topic), _held(second, topic)
    if in_first < in_second and second.passage.kind == "table":
        return best[1:]
    repeats = in_first == in_second and _measures(first) & _measures(second)
    return best[:1] if in_second < in_first or repeats else best


def _held(quotation: Quotation, topic: list[str]) -> set[str]:
    return set(topic).intersection(content_stems(quotation.sentence.text))


def _measures(quotation: Quotation) -> set[Decimal]:
    """Its decimals: whole numbers are too often shared by chance."""
    text = quotation.sentence.text
    return {figure.value for figure in figures_in(text) if "." in text[figure.start : figure.end]}
