"""Finds the sentences nearest to a question: BM25 proposes passages, and a model ranks them."""

from collections.abc import Iterator
from pathlib import Path

from earmark_answer.asked import Asked
from earmark_answer.index import PaperIndex
from earmark_answer.intent import Intent
from earmark_answer.models import RANKER, opened
from earmark_answer.quoting.quotation import Quotation, quotable


def look_up(
    asked: Asked, intent: Intent, paper: PaperIndex, cache_dir: Path
) -> Iterator[Quotation]:
    ranker = opened(RANKER, cache_dir)
    candidates = [passage for passage, _ in paper.matches(intent.topic)[:12]]
    scores = {p.id: ranker.logits(asked.text, f"{p.section}. {p.text}")[0] for p in candidates}
    for passage in sorted(candidates, key=lambda p: -scores[p.id])[:2]:
        if scores[passage.id] > -10 and (sentences := quotable([passage])):
            yield max(sentences, key=lambda q: ranker.logits(asked.text, q.sentence.text))
