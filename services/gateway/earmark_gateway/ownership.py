"""Rows by id, for their owner alone: to anyone else they do not exist."""

from typing import Annotated

from fastapi import Depends
from sqlalchemy import select

from earmark.store.tables import ExportRow, PaperRow, QuestionRow
from earmark_gateway.accounts.identity import Owner
from earmark_gateway.errors import found
from earmark_gateway.state import RuntimeDep


def _paper(paper_id: str, owner: Owner, runtime: RuntimeDep) -> PaperRow:
    with runtime.db.read() as db:
        return found(db.scalar(select(PaperRow).filter_by(id=paper_id, owner_id=owner)), "paper")


def _question(question_id: str, owner: Owner, runtime: RuntimeDep) -> QuestionRow:
    query = select(QuestionRow).filter_by(id=question_id, owner_id=owner)
    with runtime.db.read() as db:
        return found(db.scalar(query), "question")


def _export(export_id: str, owner: Owner, runtime: RuntimeDep) -> ExportRow:
    query = select(ExportRow).filter_by(id=export_id).join(PaperRow).filter_by(owner_id=owner)
    with runtime.db.read() as db:
        return found(db.scalar(query), "export")


OwnedPaper = Annotated[PaperRow, Depends(_paper)]
OwnedQuestion = Annotated[QuestionRow, Depends(_question)]
OwnedExport = Annotated[ExportRow, Depends(_export)]
