"""An export as a chain of short tasks, so that it never keeps a listener's narration waiting."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import TypeAdapter
from sqlalchemy import select, update

from earmark import jobs
from earmark.errors import EarmarkError
from earmark.handlers import Later
from earmark.messages import Message, StartExport
from earmark.providers.limiter import EXPORT
from earmark.runtime import Runtime
from earmark.store import blobs, clips, papers
from earmark.store.tables import ExportRow, PaperRow, SentenceRow
from earmark.vendors import VendorError
from earmark.voices import VOICES
from earmark_speech.cache import ensure_clip
from earmark_speech.export.book import bind, encode_part
from earmark_speech.export.plan import Part, plan_parts

PATIENCE_SECONDS = 24 * 3600
"""How long an export goes on waiting out a rate limit."""

_PLAN = TypeAdapter(list[Part])


class ExportPart(Message):
    queue = "narration"
    background = True
    export_id: str
    number: int


class BindExport(Message):
    queue = "narration"
    background = True
    export_id: str


Step = StartExport | ExportPart | BindExport


def run_step(runtime: Runtime, step: Step) -> None:
    with runtime.db.read() as db:
        export = db.get(ExportRow, step.export_id)
        paper = db.get(PaperRow, step.paper_id)
    if export is None or paper is None or export.status != "queued":
        _clear_up(runtime, step)
        return
    try:
        if isinstance(step, StartExport):
            _start(runtime, step, paper)
        elif isinstance(step, ExportPart):
            _make_part(runtime, step, export)
        else:
            _bind(runtime, step, export, paper)
    except EarmarkError as error:
        busy = isinstance(error, VendorError) and error.cause == "rate_limited"
        if busy and time.time() < export.created_at + PATIENCE_SECONDS:
            raise Later(min(getattr(error, "retry_after", None) or 15, 300)) from None
        give_up(runtime, step, str(error))


def give_up(runtime: Runtime, step: Step, error: str = "The audiobook could not be made.") -> None:
    _record(runtime, step, status="failed", error=error)
    _clear_up(runtime, step)


def _start(runtime: Runtime, step: StartExport, paper: PaperRow) -> None:
    with runtime.db.read() as db:
        plan = plan_parts(papers.load(db, paper))
    runtime.blobs.put(_working(step, "plan"), _PLAN.dump_json(plan))
    first = ExportPart(paper_id=step.paper_id, export_id=step.export_id, number=0)
    _record(runtime, step, then=first, total=sum(part.sentences for part in plan))


def _make_part(runtime: Runtime, step: ExportPart, export: ExportRow) -> None:
    plan = _plan(runtime, step)
    part = plan[step.number]
    script = (
        select(SentenceRow.spoken)
        .filter_by(paper_id=step.paper_id, narrated=True)
        .where(SentenceRow.position.between(part.first, part.last))
        .order_by(SentenceRow.position)
    )
    with runtime.db.write() as tx:
        voice = VOICES[export.voice]
        keys = [clips.register(tx, step.paper_id, s, voice, "en") for s in tx.scalars(script).all()]
    made = [ensure_clip(runtime, step.paper_id, key, EXPORT) for key in keys]
    encoded = encode_part(part, filter(None, made), export.format)
    runtime.blobs.put(_working(step, step.number), encoded)

    following = step.number + 1
    then: Step = step.model_copy(update={"number": following})
    if following == len(plan):
        then = BindExport(paper_id=step.paper_id, export_id=step.export_id)
    _record(runtime, step, then=then, done=sum(part.sentences for part in plan[:following]))


def _bind(runtime: Runtime, step: BindExport, export: ExportRow, paper: PaperRow) -> None:
    with TemporaryDirectory(prefix="earmark-") as scratch:
        book, parts = Path(scratch, "book"), []
        for number, part in enumerate(_plan(runtime, step)):
            file = Path(scratch, str(number))
            file.write_bytes(runtime.blobs.get(_working(step, number)))
            parts.append((part, file))
        bind(parts, paper.shown_title, paper.authors, export.format, book)
        runtime.blobs.put(blobs.export(step.paper_id, step.export_id), book)
        _record(runtime, step, status="ready", size=book.stat().st_size)
    _clear_up(runtime, step)


def _record(runtime: Runtime, step: Step, then: Step | None = None, **progress: object) -> None:
    """The next step is queued even for a deleted export, whose files it then clears up."""
    with runtime.db.write() as tx:
        papers.change(tx, step.paper_id)
        unfinished = update(ExportRow).filter_by(id=step.export_id, status="queued")
        tx.execute(unfinished.values(progress))
        if then:
            jobs.enqueue(tx, then)


def _clear_up(runtime: Runtime, step: Step) -> None:
    working = runtime.blobs.store.list(_working(step, "")).collect()
    runtime.blobs.delete(*(blob["path"] for blob in working))
    with runtime.db.read() as db:
        status = db.scalar(select(ExportRow.status).filter_by(id=step.export_id))
    if status != "ready":
        runtime.blobs.delete(blobs.export(step.paper_id, step.export_id))


def _plan(runtime: Runtime, step: Step) -> list[Part]:
    return _PLAN.validate_json(runtime.blobs.get(_working(step, "plan")))


def _working(step: Step, name: int | str) -> str:
    return f"{blobs.export(step.paper_id, step.export_id)}.parts/{name}"
