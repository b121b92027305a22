"""Sarvam's chat, text to speech and speech to text."""

import base64
from dataclasses import replace
from typing import Any

import av
from aiohttp import web

from tests.support.vendors import sound
from tests.support.vendors.completions import FIELDS, check_messages, complete
from tests.support.vendors.script import Endpoint, Reply, Request
from tests.support.vendors.server import RejectedError, Server, require, require_fields

ERROR_CODES = {
    400: "invalid_request",
    402: "insufficient_quota",
    403: "invalid_api_key",
    413: "invalid_request",
    422: "unprocessable_entity",
    429: "rate_limit_exceeded",
}
LANGUAGES = {f"{code}-IN" for code in "en hi bn gu kn ml mr od pa ta te".split()}
SPEAKERS = {
    *("shubh", "aditya", "ritu", "priya", "neha", "rahul", "pooja", "rohan", "simran", "kavya"),
    *("amit", "dev", "ishita", "shreya", "ratan", "varun", "manan", "sumit", "roopa", "kabir"),
    *("aayan", "ashutosh", "advait", "anand", "tanya", "tarun", "sunny", "mani", "gokul"),
    *("vijay", "shruti", "suhani", "mohit", "kavitha", "rehan", "soham", "rupali"),
}
SPEECH_FIELDS = ("speaker", "pace", "temperature", "speech_sample_rate", "output_audio_codec")
RATES = (8000, 16000, 22050, 24000, 32000, 44100, 48000)
MODES = ("transcribe", "translate", "verbatim", "translit", "codemix")
FILE_TYPES = {
    f"audio/{kind}"
    for kind in ("wav", "x-wav", "mpeg", "mp3", "aac", "ogg", "opus", "flac", "mp4", "webm")
}
STARTER_PLAN_TOKENS = 4096


class Sarvam(Server):
    """`speech` says a tone as long as the text would take; `transcription` hears its script."""

    name = "sarvam"
    prefix = "sarvam"
    bad_key_status = 403

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.speech = Endpoint(Reply())
        self.transcription = Endpoint("")
        self.route("/v1/chat/completions", self.chat, _check_chat, self._chat)
        self.route("/text-to-speech", self.speech, _check_speech, self._speak)
        self.route("/speech-to-text", self.transcription, _check_recording, self._transcribe)

    @property
    def options(self) -> dict[str, Any]:
        return super().options | {"sarvam_rpm": 100_000}

    def key_of(self, request: Request) -> str | None:
        return request.headers.get("api-subscription-key")

    def error_body(self, status: int, message: str) -> dict[str, Any]:
        code = ERROR_CODES.get(status, "internal_server") + "_error"
        return {"error": {"message": message, "code": code, "request_id": "req-1"}}

    async def _chat(self, http: web.Request, request: Request, reply: Reply) -> web.StreamResponse:
        body = request.body
        if body["model"] == "sarvam-105b" and body.get("reasoning_effort", "medium"):
            # Only an explicit null stops this model from reasoning, which a small budget ends.
            reply = replace(reply, reasoning="Let me think. " * 300)
            if (body.get("max_tokens") or 2048) < 1024:
                reply = replace(reply, text="", end="length")
        return await complete(self, http, request, reply, with_usage=True)

    async def _speak(self, _: web.Request, request: Request, reply: Reply) -> web.Response:
        body, timing = request.body, self.timing
        await self.wait(reply, timing.speech + timing.speech_character * len(body["text"]))
        audio = reply.audio
        if audio is None:
            rate, codec = body.get("speech_sample_rate", 22050), body.get("output_audio_codec")
            audio = sound.tone(len(body["text"]) / 15, rate, codec or "wav")
        content = b'{"request_id": "req-1", "audios": ["%s"]}' % base64.b64encode(audio)
        return web.Response(body=content, content_type="application/json")

    async def _transcribe(self, _: web.Request, request: Request, reply: Reply) -> web.Response:
        await self.wait(reply, self.timing.transcription)
        heard = {"transcript": "".join(reply.chunks), "language_code": "en-IN"}
        return web.json_response({"request_id": "req-1", **heard})


def _check_chat(request: Request) -> None:
    body = request.body
    require_fields(body, ("model", "messages"), FIELDS)
    require(body["model"] in ("sarvam-105b", "sarvam-105b-conversations"), "model: unknown")
    require(body.get("reasoning_effort") in (None, "low", "medium", "high"), "reasoning_effort")
    require((body.get("max_tokens") or 0) <= STARTER_PLAN_TOKENS, "max_tokens: over the plan's cap")
    check_messages(request)


def _check_speech(request: Request) -> None:
    body = request.body
    require_fields(body, ("text", "language_code", "model"), SPEECH_FIELDS)
    require(body["model"] == "bulbul:v3", "model: unknown")
    require(body["text"].strip() and len(body["text"]) <= 2500, "text: 1 to 2500 characters")
    require(body["language_code"] in LANGUAGES, "language_code: unknown")
    require(body.get("speaker", "shubh") in SPEAKERS, "speaker: not one of bulbul:v3's")
    require(0.5 <= body.get("pace", 1) <= 2, "pace: 0.5 to 2")
    require(0.01 <= body.get("temperature", 1) <= 1, "temperature: 0.01 to 1")
    require(body.get("speech_sample_rate", 22050) in RATES, "speech_sample_rate: unknown")
    require(body.get("output_audio_codec", "wav") in sound.CODECS, "output_audio_codec: unknown")


def _check_recording(request: Request) -> None:
    body = request.body
    optional = ("mode", "language_code", "with_timestamps", "input_audio_codec", "keyterms")
    require_fields(body, ("file", "file_type", "model"), optional)
    require(body["model"] in ("saaras:v3", "saaras:v4"), "model: unknown")
    # The official client sends the word null when it has no key terms.
    require(body["model"] == "saaras:v4" or body.get("keyterms", "null") == "null", "keyterms")
    require(body.get("mode", "transcribe") in MODES, "mode: unknown")
    require(body.get("language_code", "unknown") in {*LANGUAGES, "unknown"}, "language_code")
    require(body["file_type"] in FILE_TYPES, f"Invalid file type: {body['file_type']}")
    try:
        require(sound.seconds(body["file"]) <= 30, "The audio is longer than 30 seconds.")
    except av.FFmpegError:
        raise RejectedError(400, "Failed to read the file.") from None
