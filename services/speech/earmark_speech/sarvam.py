"""Sarvam's voice and ear."""

import base64

import numpy as np
from pydantic import BaseModel, Field

from earmark.languages import Lang
from earmark.providers.calls import Calls, require_success
from earmark.providers.network import http_client
from earmark.providers.sarvam import headers
from earmark.vendors import Vendor
from earmark.voices import Voice
from earmark_speech import audio
from earmark_speech.audio import Samples
from earmark_speech.languages import SPEECH

MAX_CHARACTERS = 2500
LISTENING_MODEL = "saaras:v3"


class _Speech(BaseModel):
    audios: list[str] = Field(min_length=1)


class _Transcript(BaseModel):
    transcript: str


def say(vendor: Vendor, calls: Calls, text: str, voice: Voice, lang: Lang, rate: int) -> Samples:
    body = {
        "text": text,
        "language_code": SPEECH[lang].code,
        "model": voice.model,
        "speaker": voice.id,
        "speech_sample_rate": rate,
    }

    async def request() -> Samples:
        url = vendor.url("text-to-speech")
        response = await http_client().post(url, headers=headers(vendor), json=body)
        await require_success(vendor, response)
        speech = _Speech.model_validate_json(response.content)
        # Decoded here, so that audio which cannot be played is asked for again.
        return np.concatenate([audio.decode(base64.b64decode(a), rate) for a in speech.audios])

    return calls.fetch(request)


def transcribe(vendor: Vendor, calls: Calls, samples: Samples, rate: int, lang: Lang) -> str:
    form = {
        "model": LISTENING_MODEL,
        "language_code": SPEECH[lang].code,
        # Hinglish is written in Latin letters, and `transcribe` would give Devanagari.
        "mode": "transcribe" if lang == "en" else "translit",
    }
    file = {"file": ("question.wav", audio.encode(samples, rate, audio.WAV), "audio/wav")}

    async def request() -> str:
        url = vendor.url("speech-to-text")
        response = await http_client().post(url, headers=headers(vendor), data=form, files=file)
        await require_success(vendor, response)
        return _Transcript.model_validate_json(response.content).transcript

    return calls.fetch(request)
