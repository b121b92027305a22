from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from sqlalchemy import update

from earmark.events import Answer
from earmark.runtime import Runtime
from earmark.store import questions
from earmark.store.tables import PaperRow, QuestionRow
from earmark_gateway.event_streams import event_stream
from earmark_gateway.forms import file_part, multipart_schema
from earmark_gateway.ownership import OwnedPaper, OwnedQuestion
from earmark_gateway.questions.asking import ask_spoken, ask_typed
from earmark_gateway.questions.following import follow
from earmark_gateway.questions.schemas import (
    Flag,
    History,
    PastAnswer,
    SpokenQuestion,
    TypedQuestion,
)
from earmark_gateway.responses import documented
from earmark_gateway.state import GatewayDep, RuntimeDep

router = APIRouter(prefix="/api", tags=["questions"])

_MAX_RECORDING_BYTES = 16 * 1024 * 1024
_BODIES = {
    "application/json": {"schema": TypedQuestion.model_json_schema()},
    **multipart_schema("audio", SpokenQuestion.model_json_schema()["properties"]),
}


@router.post(
    "/papers/{paper_id}/questions",
    response_model=Answer,
    responses=documented("text/event-stream"),
    max_body_size=_MAX_RECORDING_BYTES,
    openapi_extra={"requestBody": {"required": True, "content": _BODIES}},
)
async def ask(paper: OwnedPaper, request: Request, gateway: GatewayDep) -> Response | Answer:
    """Events under `Accept: text/event-stream`, else an Answer. It ends the paper's earlier one."""
    try:
        question_id = await _accept(request, gateway.runtime, paper)
    except ValidationError as error:
        raise RequestValidationError(error.errors(include_input=False)) from None
    events = follow(gateway, question_id)
    if "text/event-stream" in request.headers.get("accept", ""):
        return event_stream(events)
    return Answer.drain([item[1] async for item in events if item])


async def _accept(request: Request, runtime: Runtime, paper: PaperRow) -> str:
    if not request.headers.get("content-type", "").startswith("multipart/"):
        typed = TypedQuestion.model_validate_json(await request.body())
        return await run_in_threadpool(ask_typed, runtime, paper, typed)
    async with request.form(max_files=1) as form:
        fields = {name: value for name, value in form.items() if value != ""}
        if "question" in fields and "audio" not in fields:
            typed = TypedQuestion.model_validate(fields)
            return await run_in_threadpool(ask_typed, runtime, paper, typed)
        spoken = SpokenQuestion.model_validate(fields)
        recording = await file_part(form, "audio").read()
    if not recording:
        raise HTTPException(422, "The recording is empty.")
    return await run_in_threadpool(ask_spoken, runtime, paper, spoken, recording)


@router.get("/papers/{paper_id}/questions")
def history(
    paper: OwnedPaper,
    runtime: RuntimeDep,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    before: Annotated[float | None, Query(allow_inf_nan=False)] = None,
) -> History:
    """The latest answers. For earlier ones, pass the first item's `created_at` as `before`."""
    with runtime.db.read() as db:
        past = questions.history(db, paper.id, limit, before)
    return History(
        items=[
            PastAnswer(
                **dict(answer),
                question=question.text or "",
                passage_id=question.passage_id,
                flagged=question.flag is not None,
                created_at=question.created_at,
            )
            for question, answer in past
        ]
    )


@router.get(
    "/questions/{question_id}/events",
    response_class=Response,
    responses=documented("text/event-stream"),
)
async def replay(
    question: OwnedQuestion,
    gateway: GatewayDep,
    last_event_id: Annotated[int, Header(ge=0, le=1_000_000)] = 0,
) -> Response:
    return event_stream(follow(gateway, question.id, last_event_id))


@router.post("/questions/{question_id}/cancel", status_code=204)
def cancel(question: OwnedQuestion, runtime: RuntimeDep) -> None:
    with runtime.db.write() as tx:
        questions.abandon(tx, question.id, "cancelled")


@router.put("/questions/{question_id}/flag", status_code=204)
def flag(question: OwnedQuestion, runtime: RuntimeDep, body: Flag | None = None) -> None:
    """Mark the answer as wrong. The operator can then see the question and the answer."""
    _set_flag(runtime, question, body.note if body else "")


@router.delete("/questions/{question_id}/flag", status_code=204)
def unflag(question: OwnedQuestion, runtime: RuntimeDep) -> None:
    _set_flag(runtime, question, None)


def _set_flag(runtime: Runtime, question: QuestionRow, note: str | None) -> None:
    with runtime.db.write() as tx:
        tx.execute(update(QuestionRow).filter_by(id=question.id).values(flag=note))
