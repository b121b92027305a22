"""How many true answers finish: `python -m benchmarks.answers.whole_answers PAPERS_FOLDER`.

The replies are model-written and model-labelled. Each cites a passage by a phrase in braces.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import typer
from pydantic import BaseModel

from earmark.languages import Lang
from earmark.settings import Settings
from earmark_answer.asked import Asked
from earmark_answer.index import PaperIndex
from earmark_answer.reply.cutter import Cutter
from earmark_answer.reply.release import Rejected, Release
from earmark_ingest.pipeline import read_paper

ANSWERS = Path(__file__).with_name("true-answers.jsonl")


class TrueAnswer(BaseModel):
    paper: str
    lang: Lang
    question: str
    reply: str


def results(papers: Path, settings: Settings) -> Iterator[str | None]:
    """For each answer, why it was stopped, if it was."""

    @cache
    def index_of(name: str) -> PaperIndex:
        return PaperIndex(read_paper((papers / name).read_bytes(), name, settings))

    for line in ANSWERS.read_text(encoding="utf-8").splitlines():
        answer = TrueAnswer.model_validate_json(line)
        yield _stopped(answer, index_of(answer.paper), settings)


def _stopped(answer: TrueAnswer, paper: PaperIndex, settings: Settings) -> str | None:
    reply = re.sub(r"(?<=[\[ ])\{(.+?)\}", lambda cite: paper.place_of(cite[1])[0], answer.reply)
    asked, cutter = Asked(answer.question, lang=answer.lang), Cutter()
    cuts = [*cutter.feed(reply), *cutter.finish(whole=True)]
    try:
        list(Release(asked, paper, paper.by_id, settings.cache_dir).sentences(cuts))
    except Rejected as rejected:
        return rejected.failure.detail
    return None


def main(papers: Path) -> None:
    reasons = list(results(papers, Settings()))
    print(*filter(None, reasons), sep="\n")
    print(f"{reasons.count(None)} of {len(reasons)} true answers finish")


if __name__ == "__main__":
    typer.run(main)
