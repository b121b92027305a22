from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from earmark.access import LOCAL_VOICE
from earmark.languages import Lang
from earmark.messages import SpeakNarration, SpeakReply
from earmark_gateway.audio.narration import narration_clip
from earmark_gateway.audio.serving import VoiceGoneError, find_clip, in_local_voice, serve_clip
from earmark_gateway.ownership import OwnedPaper
from earmark_gateway.responses import FOREVER, documented
from earmark_gateway.state import GatewayDep

router = APIRouter(
    prefix="/api/papers/{paper_id}",
    tags=["audio"],
    default_response_class=Response,
    responses=documented("audio/mpeg"),
)


@router.get("/sentences/{sentence_id}/audio")
async def narration(
    sentence_id: str,
    paper: OwnedPaper,
    request: Request,
    gateway: GatewayDep,
    voice: str | None = None,
    lang: Lang = "en",
    v: str = "",
) -> Response:
    """An address that cleaning has outdated still works: it gives the sentence as it is now.

    Past the allowance, it is in English in the local voice, as the `Earmark-Voice` header says.
    """
    clip = await narration_clip(gateway, paper, sentence_id, voice, lang)
    try:
        return await serve_clip(
            request, gateway, clip, SpeakNarration, FOREVER if v == clip.key else {}
        )
    except VoiceGoneError:
        clip = await narration_clip(gateway, paper, sentence_id, LOCAL_VOICE.id, "en")
        return await serve_clip(request, gateway, clip, SpeakNarration, {})


@router.get("/clips/{key}")
async def reply(key: str, paper: OwnedPaper, request: Request, gateway: GatewayDep) -> Response:
    """A sentence of an answer, or the line that ends it. Past the allowance, in the local voice."""
    clip = await run_in_threadpool(find_clip, gateway.runtime, paper.id, key)
    try:
        return await serve_clip(request, gateway, clip, SpeakReply, FOREVER)
    except VoiceGoneError:
        clip = await run_in_threadpool(in_local_voice, gateway.runtime, clip)
        return await serve_clip(request, gateway, clip, SpeakReply, {})
