"""Questions whose evidence people marked, a paper a line, in the shape of QASPER's."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ValidationError

from earmark.events import MAX_QUESTION_CHARACTERS
from earmark.paper import Paper
from earmark_answer.asked import Asked
from earmark_answer.index import PaperIndex
from earmark_evals.suites.goldens import Golden, invalid, read_lines
from earmark_evals.suites.tasks import Task
from earmark_ingest.document import Block, Document
from earmark_ingest.passages import to_passages
from earmark_ingest.sections import mark_sections


class _Section(BaseModel):
    heading: str | None
    paragraphs: list[str]


class _Question(BaseModel):
    question: str
    answers: list[str]
    evidence: list[str]
    unanswerable: bool
    uses_figure_or_table: bool

    @property
    def kind(self) -> str:
        """Figures and tables are not in the text, so their questions are counted apart."""
        if self.unanswerable:
            return "unanswerable"
        return "figure or table" if self.uses_figure_or_table else "text"


class _Paper(BaseModel):
    id: str
    title: str
    sections: list[_Section]
    questions: list[_Question]


def read_tasks(path: Path) -> Iterator[Task]:
    """An answerable question with no evidence in the text cannot be scored, and is left out."""
    for number, line in read_lines(path):
        try:
            source = _Paper.model_validate_json(line)
        except ValidationError as error:
            raise invalid(path, number, error) from None
        paper = _index(source)
        scorable = {q.question: q for q in source.questions if q.unanswerable or q.evidence}
        yield from (_task(source.id, paper, question) for question in scorable.values())


def _index(source: _Paper) -> PaperIndex:
    blocks = [Block("title", source.title)]
    for section in source.sections:
        *parents, heading = (section.heading or "").split(" ::: ")
        if heading.strip():
            blocks.append(Block("heading", heading, level=len(parents) + 1))
        blocks += [Block("paragraph", text) for text in section.paragraphs if text.strip()]
    mark_sections(blocks)
    passages = to_passages(Document(source.title, blocks))
    return PaperIndex(Paper(id=source.id, title=source.title, status="ready", passages=passages))


def _task(paper_id: str, paper: PaperIndex, question: _Question) -> Task:
    golden = Golden(
        question=question.question[:MAX_QUESTION_CHARACTERS],
        expected_output=" | ".join(question.answers) or "The paper does not say.",
        answerable=not question.unanswerable,
        kind=question.kind,
        paper_id=paper_id,
    )
    # A very long paragraph becomes several passages, and any of them counts.
    parts = (p for p in paper.passages if p.kind not in ("title", "heading"))
    evidence = (p.id for p in parts if any(p.text in marked for marked in question.evidence))
    return Task(golden, paper, Asked(golden.question, id=golden.key), frozenset(evidence))
