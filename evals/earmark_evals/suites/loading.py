"""From a suite's name or file to its tasks. A paper is read by the same code as an upload."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import islice
from pathlib import Path

import httpx

from earmark.errors import EarmarkError
from earmark.settings import Settings
from earmark_answer.index import PaperIndex
from earmark_evals.suites import flagged, paper_qa
from earmark_evals.suites.goldens import read_goldens, read_lines
from earmark_evals.suites.tasks import Task, set_in
from earmark_ingest import arxiv
from earmark_ingest.files import read_files

_ATTENTION = "1706.03762v7"
_SAMPLE = Path(str(files("earmark_gateway") / "sample" / "sample.md"))


@dataclass(frozen=True)
class Suite:
    name: str
    tasks: list[Task]
    evidence_only: bool = False
    """Whether only the outcome and the cited passage are scored, with no judge."""


def load_suite(
    name: str | None, paper: Path | None, settings: Settings, limit: int | None = None
) -> Suite:
    name = name or ("attention" if paper else "sample")
    if name in ("sample", "attention"):
        path = Path(__file__).with_name(f"{name}.jsonl")
        paper = paper or (_SAMPLE if name == "sample" else _fetched(_ATTENTION, settings))
    elif not (path := Path(name)).exists():
        raise EarmarkError(f"There is no suite {name!r}. Name sample, attention or a file.")
    if re.search(r'[{,]\s*"sections"\s*:', read_lines(path)[0][1]):
        if not (marked := list(islice(paper_qa.read_tasks(path), limit))):
            raise EarmarkError(f"{path} holds no question that can be scored.")
        return Suite(path.stem, marked, evidence_only=True)

    @cache
    def index_of(paper_id: str | None) -> PaperIndex:
        if paper_id:
            return PaperIndex(flagged.stored_paper(settings, paper_id))
        if paper is None:
            raise EarmarkError(f"Give the paper that {path} asks about, with --pdf.")
        return _read(paper, settings)

    goldens = read_goldens(path)[:limit]
    tasks = [set_in(index_of(None if paper else g.paper_id), g) for g in goldens]
    return Suite(path.stem, tasks)


def _read(path: Path, settings: Settings) -> PaperIndex:
    [paper] = read_files([path], settings, lambda scanned, total: None)
    if paper.error:
        raise EarmarkError(f"{path}: {paper.error}")
    return PaperIndex(paper)


def _fetched(arxiv_id: str, settings: Settings) -> Path:
    path = settings.cache_dir / "papers" / f"{arxiv_id}.pdf"
    if not path.exists():
        try:
            data = arxiv.download(settings.arxiv_base_url, arxiv_id)
        except httpx.HTTPError:
            raise EarmarkError(
                f"Could not fetch {arxiv_id} from arXiv. Download it, and give it with --pdf."
            ) from None
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".part")
        partial.write_bytes(data)
        partial.replace(path)
    return path
