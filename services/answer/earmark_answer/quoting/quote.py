"""Chooses what to quote: at most four sentences, from at most two passages."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from earmark.events import AnswerSentence
from earmark_answer.asked import Asked
from earmark_answer.index import PaperIndex
from earmark_answer.intent import Intent
from earmark_answer.quoting.lookup import look_up
from earmark_answer.quoting.pointing import explain
from earmark_answer.quoting.quotation import Quotation, quotable
from earmark_answer.quoting.summary import summarise

_MOST_SENTENCES = 4


def quote(
    asked: Asked, intent: Intent, paper: PaperIndex, cache_dir: Path
) -> Iterator[AnswerSentence]:
    """Yields nothing when nothing in the paper is near."""
    chosen: Iterable[Quotation]
    if intent.kind in ("recap", "section", "paper"):
        chosen = summarise(intent, paper)
    elif intent.kind == "authors":
        chosen = quotable(intent.scope)[:_MOST_SENTENCES]
    else:
        chosen = explain(asked, intent, paper) or look_up(asked, intent, paper, cache_dir)
    for passage, sentence in chosen:
        yield AnswerSentence(text=sentence.text, spoken=sentence.spoken, cites=[passage.id])
