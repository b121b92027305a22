import time
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import select, update

from earmark import access
from earmark.languages import Lang
from earmark.messages import RenderPage, RetryCleaning
from earmark.paper import MAX_BYTES
from earmark.store import blobs, papers
from earmark.store.tables import PaperRow, SentenceRow
from earmark_gateway.accounts.identity import Owner
from earmark_gateway.audio.narration import narration_url
from earmark_gateway.errors import found
from earmark_gateway.event_streams import event_stream
from earmark_gateway.forms import file_part, multipart_schema
from earmark_gateway.ownership import OwnedPaper
from earmark_gateway.papers import library, progress
from earmark_gateway.papers.arxiv import arxiv_id
from earmark_gateway.papers.schemas import ArxivImport, Library, OpenPaper, Place, Rename, Summary
from earmark_gateway.responses import FOREVER, blob_response, documented
from earmark_gateway.state import GatewayDep, RuntimeDep
from earmark_gateway.waiting import run_job

router = APIRouter(prefix="/api/papers", tags=["papers"])

_SAMPLE = Path(__file__).parent.parent / "sample" / "sample.md"
_MULTIPART_OVERHEAD = 4096


@router.post(
    "",
    status_code=202,
    max_body_size=MAX_BYTES + _MULTIPART_OVERHEAD,
    openapi_extra={"requestBody": {"required": True, "content": multipart_schema("file")}},
)
async def upload(request: Request, owner: Owner, runtime: RuntimeDep) -> Summary:
    """Add a PDF, Markdown or text file. The same file twice is one paper."""
    async with request.form(max_files=1) as form:
        file = file_part(form, "file")
        if not file.size:
            raise HTTPException(422, "The file is empty.")
        name = file.filename or ""
        return Summary.of(
            await run_in_threadpool(library.add_file, runtime, owner, name, file.file)
        )


@router.post("/arxiv", status_code=202)
def import_from_arxiv(body: ArxivImport, owner: Owner, runtime: RuntimeDep) -> Summary:
    if not (id_ := arxiv_id(body.reference)):
        raise HTTPException(422, "That is not an arXiv id or link. One looks like 1706.03762.")
    return Summary.of(library.add_from_arxiv(runtime, owner, id_))


@router.post("/sample", status_code=202)
def add_sample(owner: Owner, runtime: RuntimeDep) -> Summary:
    with _SAMPLE.open("rb") as sample:
        return Summary.of(library.add_file(runtime, owner, _SAMPLE.name, sample))


@router.get("")
def list_papers(owner: Owner, runtime: RuntimeDep) -> Library:
    query = select(PaperRow).filter_by(owner_id=owner).order_by(PaperRow.opened_at.desc())
    with runtime.db.read() as db:
        return Library(items=[Summary.of(paper) for paper in db.scalars(query)])


@router.get("/{paper_id}")
def open_paper(
    paper: OwnedPaper, runtime: RuntimeDep, voice: str | None = None, lang: Lang = "en"
) -> OpenPaper:
    """`voice` and `lang` choose the narration that each `audio_url` leads to."""
    with runtime.db.read() as db:
        script = papers.load(db, paper)
        narrator = access.choose_voice(db, runtime.settings, paper.owner_id, voice)
    for passage in script.passages:
        for sentence in passage.sentences:
            sentence.audio_url = narration_url(paper.id, sentence, narrator, lang)
    return OpenPaper(**dict(script), place=paper.place, over_cap=paper.over_cap)


@router.patch("/{paper_id}")
def rename(body: Rename, paper: OwnedPaper, runtime: RuntimeDep) -> Summary:
    with runtime.db.write() as tx:
        paper = found(papers.change(tx, paper.id), "paper")
        paper.own_title = body.title
    return Summary.of(paper)


@router.delete("/{paper_id}", status_code=204)
def remove(paper: OwnedPaper, runtime: RuntimeDep) -> None:
    library.remove(runtime, paper.id)


@router.get(
    "/{paper_id}/events", response_class=Response, responses=documented("text/event-stream")
)
async def follow_progress(paper: OwnedPaper, gateway: GatewayDep) -> Response:
    """`progress` events, then `done` when the paper is read and cleaned, or has failed."""
    return event_stream(progress.follow(gateway, paper.id))


@router.put("/{paper_id}/place", status_code=204)
def keep_place(body: Place, paper: OwnedPaper, runtime: RuntimeDep) -> None:
    with runtime.db.write() as tx:
        sentence = found(tx.get(SentenceRow, (paper.id, body.sentence_id)), "sentence")
        tx.execute(
            update(PaperRow)
            .filter_by(id=paper.id)
            .values(place=sentence.id, seconds_heard=sentence.starts_at, opened_at=time.time())
        )


@router.post("/{paper_id}/cleaning/retry", status_code=204)
async def retry_cleaning(paper: OwnedPaper, gateway: GatewayDep) -> None:
    """Queue the batches that fell back. The paper's events then follow them."""
    await run_job(gateway, RetryCleaning(paper_id=paper.id))


@router.get("/{paper_id}/pages/{page}", response_class=Response, responses=documented("image/webp"))
async def page_image(
    page: int, paper: OwnedPaper, request: Request, gateway: GatewayDep
) -> Response:
    if not 1 <= page <= len(paper.pages):
        raise HTTPException(404, "There is no such page.")
    store, name = gateway.runtime.blobs, blobs.page_image(paper.id, page)
    if await run_in_threadpool(store.size, name) is None:
        await run_job(gateway, RenderPage(paper_id=paper.id, page=page))
    try:
        return await blob_response(request, store, name, "image/webp", FOREVER)
    except FileNotFoundError:
        raise HTTPException(404, "That page could not be drawn.") from None
