"""A run as one HTML file, with no script and nothing to fetch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from earmark.errors import EarmarkError
from earmark_evals.runs.archive import Archive
from earmark_evals.runs.records import Run

_TREND_RUNS = 30


class Point(NamedTuple):
    x: float
    y: float
    """Both are percentages of the chart, from its top left corner."""
    label: str


@dataclass(frozen=True)
class Trend:
    title: str
    top: str
    """The value at the top of the chart, whose bottom is nought."""
    points: list[Point]


def write_report(archive: Archive, run: Run, before: Run | None, path: Path | None = None) -> Path:
    history = _history(archive, run)
    trends = [
        _trend("Passed", history, lambda r: r.passed / r.size, "{:.0%}", top=1),
        _trend("Median to first sentence", history, lambda r: r.first_sentence_seconds, "{:.2f} s"),
        _trend("Spent", history, lambda r: r.dollars, "${:.2f}"),
    ]
    templates = Environment(
        loader=PackageLoader("earmark_evals.runs", "."), autoescape=True, undefined=StrictUndefined
    )
    page = templates.get_template("report.html").render(
        run=run, before=before, history=history, trends=[t for t in trends if t]
    )
    path = path or archive.folder / f"{run.id}.html"
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise EarmarkError(f"Cannot write {path}: {error.strerror}.") from None
    return path


def _history(archive: Archive, run: Run) -> list[Run]:
    """The whole runs of its suite and provider that came before it, and then itself."""
    same = (h for h in archive.headers(run.suite) if h.provider == run.provider)
    earlier = [
        archive.load(h.id) for h in [h for h in same if h.started < run.started][-_TREND_RUNS:]
    ]
    return [*(r for r in earlier if r.is_whole), run]


def _trend(
    title: str,
    runs: Sequence[Run],
    measure: Callable[[Run], float | None],
    form: str,
    top: float | None = None,
) -> Trend | None:
    values = [(n, value) for n, run in enumerate(runs) if (value := measure(run)) is not None]
    top = top or max((value for _, value in values), default=0)
    if len(values) < 2 or not top:
        return None
    points = [
        Point(100 * n / (len(runs) - 1), 100 - 100 * v / top, f"{runs[n].id}: {form.format(v)}")
        for n, v in values
    ]
    return Trend(title, form.format(top), points)
