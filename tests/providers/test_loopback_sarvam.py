"""Sarvam's own client vouches for the loopback server that stands in for Sarvam."""

import base64

import httpx
import pytest
from sarvamai import SarvamAI, SarvamAIEnvironment
from sarvamai.errors import BadRequestError, ForbiddenError, TooManyRequestsError

from tests.support.vendors import Reply, sound

CHAT = {"model": "sarvam-105b", "messages": [{"role": "user", "content": "How many?"}]}
SPEECH = {"model": "bulbul:v3", "language_code": "en-IN", "text": "Thirty characters, or nearly."}


def client(server, key=None):
    here = SarvamAIEnvironment(base=server.url, creative=server.url, production=server.url)
    return SarvamAI(environment=here, api_subscription_key=key or server.key)


def test_chat_whole_and_streamed(sarvam):
    sarvam.chat.default = "Six of them."
    chat = client(sarvam).chat
    whole = chat.completions(**CHAT, reasoning_effort=None)
    chunks = list(chat.completions(**CHAT, reasoning_effort=None, stream=True))
    assert whole.choices[0].message.content == "Six of them."
    assert "".join(c.choices[0].delta.content or "" for c in chunks if c.choices) == "Six of them."
    assert chunks[-1].usage == whole.usage


def test_default_reasoning_spends_a_small_budget(sarvam):
    (choice,) = client(sarvam).chat.completions(**CHAT, max_tokens=300).choices
    assert (choice.message.content, choice.finish_reason) == (None, "length")


@pytest.mark.parametrize("codec", ["wav", "mp3", "flac"])
def test_speech_is_playable(sarvam, codec):
    reply = client(sarvam).text_to_speech.convert(**SPEECH, output_audio_codec=codec)
    assert sound.seconds(base64.b64decode(reply.audios[0])) == pytest.approx(1.9, abs=0.1)


@pytest.mark.parametrize(
    "wrong",
    [
        {"pitch": 0.1},
        {"speaker": "anushka"},
        {"text": "a" * 2501},
        {"output_audio_codec": "opus"},
        {"language_code": "en-US"},
    ],
    ids=lambda wrong: next(iter(wrong)),
)
def test_speech_is_strict(sarvam, wrong):
    with pytest.raises(BadRequestError):
        client(sarvam).text_to_speech.convert(**SPEECH | wrong)


def test_the_older_language_field_is_refused(sarvam):
    body = {"model": "bulbul:v3", "target_language_code": "en-IN", "text": "Hello."}
    headers = {"api-subscription-key": sarvam.key}
    response = httpx.post(f"{sarvam.url}/text-to-speech", json=body, headers=headers)
    assert response.json()["error"]["code"] == "invalid_request_error"


def test_transcription(sarvam):
    sarvam.transcription.queue("kitni layers hain")
    transcribe = client(sarvam).speech_to_text.transcribe
    file = ("question.wav", sound.tone(1), "audio/wav")
    heard = transcribe(file=file, model="saaras:v3", mode="translit")
    assert heard.transcript == "kitni layers hain"
    for wrong in [(sound.tone(31), "audio/wav"), (sound.tone(1), "audio/webm;codecs=opus")]:
        with pytest.raises(BadRequestError):
            transcribe(file=("question", *wrong), model="saaras:v3")


def test_errors_have_sarvams_shape(sarvam):
    with pytest.raises(ForbiddenError) as caught:
        client(sarvam, "wrong").chat.completions(**CHAT)
    assert caught.value.body["error"]["code"] == "invalid_api_key_error"
    sarvam.chat.queue(Reply(status=429))
    with pytest.raises(TooManyRequestsError):
        client(sarvam).chat.completions(**CHAT, request_options={"max_retries": 0})
