"""What an audiobook will cost, and starting one that the listener's allowance can finish."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from earmark import access, jobs, quotas, usage
from earmark.messages import StartExport
from earmark.runtime import Runtime
from earmark.store import blobs, clips
from earmark.store.database import Transaction
from earmark.store.tables import ClipRow, ExportRow, PaperRow, SentenceRow, new_id
from earmark.voices import Voice
from earmark_gateway.exports.schemas import Estimate, ExportRequest

_BYTES_A_SECOND = 8000


def estimate(db: Session, paper: PaperRow, voice: Voice) -> Estimate:
    made = select(ClipRow.key).filter_by(paper_id=paper.id).where(ClipRow.size.is_not(None))
    script = select(SentenceRow.spoken).filter_by(paper_id=paper.id, narrated=True).distinct()
    cached = set(db.scalars(made))
    unmade = (text for text in db.scalars(script) if clips.key(text, voice, "en") not in cached)
    characters = sum(map(len, unmade))
    return Estimate(
        paid=voice.provider != "local",
        seconds=round(paper.seconds),
        characters=characters,
        rupees=round(voice.rupees(characters), 2),
    )


def order(runtime: Runtime, paper: PaperRow, wanted: ExportRequest) -> ExportRow:
    with runtime.db.write() as tx:
        quotas.take_turn(tx, paper.owner_id)
        voice = access.choose_voice(tx, runtime.settings, paper.owner_id, wanted.voice)
        last = tx.scalar(select(ExportRow).filter_by(paper_id=paper.id, format=wanted.format))
        if last and last.status == "queued" and last.voice == voice.id:
            return last
        if last:
            tx.delete(last)
            tx.flush()
        # Its likely size holds its room until the real one is known.
        size = round(paper.seconds * _BYTES_A_SECOND)
        quotas.require_room(tx, paper.owner_id, size)
        _require_allowance(tx, paper, voice)
        export = ExportRow(
            id=new_id(), paper_id=paper.id, format=wanted.format, voice=voice.id, size=size
        )
        tx.add(export)
        jobs.enqueue(tx, StartExport(paper_id=paper.id, export_id=export.id))
    if last:
        runtime.blobs.delete(blobs.export(paper.id, last.id))
    return export


def _require_allowance(tx: Transaction, paper: PaperRow, voice: Voice) -> None:
    """Refuse at the start, and not when half of the money is spent."""
    owner, settings = paper.owner_id, tx.settings
    if voice.provider == "local":
        return
    if access.providers(tx, settings, owner).operator_pays(voice.provider):
        cost = estimate(tx, paper, voice)
        if cost.characters:
            quotas.require(tx, settings, owner, "spoken", cost.characters)
            usage.require_money(tx, settings, owner, cost.rupees)
