"""From a sentence of a paper to the clip that says it."""

from fastapi import HTTPException
from fastapi.concurrency import run_in_threadpool

from earmark import access
from earmark.languages import Lang
from earmark.paper import Sentence
from earmark.runtime import Runtime
from earmark.store import clips
from earmark.store.tables import ClipRow, PaperRow, SentenceRow
from earmark.voices import Voice
from earmark_gateway.audio.hinglish import wait_for_hinglish, write_ahead
from earmark_gateway.choices import cannot_narrate
from earmark_gateway.errors import found
from earmark_gateway.state import Gateway


def narration_url(paper_id: str, sentence: Sentence, voice: Voice, lang: Lang) -> str:
    version = clips.key(sentence.spoken, voice, lang)
    query = f"voice={voice.id}&lang={lang}&v={version}"
    return f"/api/papers/{paper_id}/sentences/{sentence.id}/audio?{query}"


async def narration_clip(
    gateway: Gateway, paper: PaperRow, sentence_id: str, voice_id: str | None, lang: Lang
) -> ClipRow:
    """A sentence that cannot be put into Hinglish in time, or spoken in it, is read in English."""

    def find(*, or_english: bool) -> ClipRow | None:
        return _find(gateway.runtime, paper, sentence_id, voice_id, lang, or_english)

    if clip := await run_in_threadpool(find, or_english=lang == "en"):
        if clip.lang != "en":
            await run_in_threadpool(write_ahead, gateway.runtime, paper, sentence_id)
        return clip
    await wait_for_hinglish(gateway, paper.id, sentence_id)
    return found(await run_in_threadpool(find, or_english=True), "sentence")


def _find(
    runtime: Runtime,
    paper: PaperRow,
    sentence_id: str,
    voice_id: str | None,
    lang: Lang,
    or_english: bool,
) -> ClipRow | None:
    with runtime.db.read() as db:
        sentence = found(db.get(SentenceRow, (paper.id, sentence_id)), "sentence")
        voice = access.choose_voice(db, runtime.settings, paper.owner_id, voice_id)
        if lang != "en":
            writer = access.text_vendor(db, runtime.settings, paper.owner_id)
            if reason := cannot_narrate(lang, writer, [voice]):
                raise HTTPException(409, reason)
        if lang != "en" and sentence.hinglish:
            text = sentence.hinglish
        elif or_english or not access.can_speak(db, runtime.settings, paper.owner_id, 0):
            text, lang = sentence.spoken, "en"
        else:
            return None
        if clip := db.get(ClipRow, (paper.id, clips.key(text, voice, lang))):
            return clip
    with runtime.db.write() as tx:
        return tx.get_one(ClipRow, (paper.id, clips.register(tx, paper.id, text, voice, lang)))
