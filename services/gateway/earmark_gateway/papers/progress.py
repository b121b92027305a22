"""Following a paper while it is read and cleaned."""

from collections.abc import AsyncGenerator

from fastapi.concurrency import run_in_threadpool

from earmark import bus
from earmark.runtime import Runtime
from earmark.store import papers
from earmark.store.tables import PaperRow
from earmark_gateway.papers.schemas import Progress
from earmark_gateway.state import Gateway


async def follow(gateway: Gateway, paper_id: str) -> AsyncGenerator[tuple[int, Progress] | None]:
    """Each event is the whole state, so a client that reconnects has missed nothing."""
    with gateway.news.about(bus.paper_topic(paper_id)) as inbox:
        last, number = None, 0
        while now := await run_in_threadpool(_progress, gateway.runtime, paper_id):
            if now == last:
                yield None
            else:
                last, number = now, number + 1
                yield number, now
            if now.status != "queued" and now.cleaning.done == now.cleaning.total:
                yield number + 1, now.model_copy(update={"type": "done"})
                return
            await inbox.next()


def _progress(runtime: Runtime, paper_id: str) -> Progress | None:
    with runtime.db.read() as db:
        paper = db.get(PaperRow, paper_id)
        if paper is None:
            return None
        return Progress(
            type="progress",
            status=paper.status,
            error=paper.error,
            stage=paper.stage,
            pages_to_scan=paper.pages_to_scan,
            pages_scanned=paper.pages_scanned,
            passages=paper.passage_count,
            cleaning=papers.cleaning(db, paper_id),
        )
