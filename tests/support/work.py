"""Running jobs in the test's own process, through the same code as a worker."""

from sqlalchemy import select

from earmark.handlers import handle
from earmark.store import papers
from earmark.store.tables import LOCAL_OWNER, JobRow, PaperRow, new_id


def work_off(runtime, handlers):
    """Run waiting jobs that these handlers take, best first, until there are none."""
    by_name = {handler.message.task_name(): handler for handler in handlers}
    query = select(JobRow).where(JobRow.name.in_(by_name), JobRow.leased_until.is_(None))
    while True:
        with runtime.db.read() as db:
            job = db.scalar(query.order_by(JobRow.priority, JobRow.created_at).limit(1))
        if job is None:
            return
        handler = by_name[job.name]
        handle(runtime, handler, handler.message.model_validate(job.payload))


def store_paper(runtime, passages=(), owner=LOCAL_OWNER, **fields):
    """A ready paper's row."""
    fields = {"file_name": "paper.md", "title": "A paper", "status": "ready", **fields}
    with runtime.db.write() as tx:
        paper = PaperRow(id=new_id(), owner_id=owner, origin=new_id(), **fields)
        tx.add(paper)
        tx.flush()
        papers.append_passages(tx, paper, passages)
    return paper
