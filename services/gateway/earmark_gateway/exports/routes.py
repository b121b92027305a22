from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import delete, select

from earmark import access
from earmark.store import blobs
from earmark.store.tables import ExportRow, PaperRow
from earmark.voices import VoiceId
from earmark_gateway.errors import found
from earmark_gateway.exports import ordering
from earmark_gateway.exports.schemas import Estimate, Export, ExportRequest, Exports
from earmark_gateway.ownership import OwnedExport, OwnedPaper
from earmark_gateway.responses import FOREVER, attachment, blob_response, documented
from earmark_gateway.state import RuntimeDep

router = APIRouter(prefix="/api", tags=["exports"])

_MEDIA_TYPES = {"m4b": "audio/mp4", "mp3": "audio/mpeg"}


@router.get("/papers/{paper_id}/exports/estimate")
def estimate(paper: OwnedPaper, runtime: RuntimeDep, voice: VoiceId | None = None) -> Estimate:
    with runtime.db.read() as db:
        narrator = access.choose_voice(db, runtime.settings, paper.owner_id, voice)
        return ordering.estimate(db, paper, narrator)


@router.post("/papers/{paper_id}/exports", status_code=202)
def start(paper: OwnedPaper, runtime: RuntimeDep, body: ExportRequest | None = None) -> Export:
    """A paper keeps one export of each format: a new one replaces the last."""
    if paper.status != "ready":
        raise HTTPException(409, paper.error or "The paper is still being read.")
    return Export.of(ordering.order(runtime, paper, body or ExportRequest()))


@router.get("/papers/{paper_id}/exports")
def list_exports(paper: OwnedPaper, runtime: RuntimeDep) -> Exports:
    query = select(ExportRow).filter_by(paper_id=paper.id).order_by(ExportRow.created_at)
    with runtime.db.read() as db:
        return Exports(items=[Export.of(row) for row in db.scalars(query)])


@router.get("/exports/{export_id}")
async def progress(export: OwnedExport) -> Export:
    return Export.of(export)


@router.delete("/exports/{export_id}", status_code=204)
def remove(export: OwnedExport, runtime: RuntimeDep) -> None:
    """Also stops one that is being made."""
    with runtime.db.write() as tx:
        tx.execute(delete(ExportRow).filter_by(id=export.id))
    runtime.blobs.delete(blobs.export(export.paper_id, export.id))


@router.get(
    "/exports/{export_id}/file",
    response_class=Response,
    responses=documented(*_MEDIA_TYPES.values()),
)
async def download(export: OwnedExport, request: Request, runtime: RuntimeDep) -> Response:
    def title() -> str:
        with runtime.db.read() as db:
            paper = found(db.get(PaperRow, export.paper_id), "paper")
            return paper.shown_title

    if export.status != "ready":
        raise HTTPException(409, export.error or "The audiobook is still being made.")
    headers = FOREVER | attachment(await run_in_threadpool(title), export.format)
    name = blobs.export(export.paper_id, export.id)
    return await blob_response(request, runtime.blobs, name, _MEDIA_TYPES[export.format], headers)
