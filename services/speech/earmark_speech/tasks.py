"""What the `reply` and `narration` workers do."""

from typing import Any

import numpy as np

from earmark.errors import EarmarkError
from earmark.handlers import Handler
from earmark.messages import Queue, Speak, SpeakNarration, SpeakReply, StartExport, Transcribe
from earmark.providers.limiter import ANSWER, READING
from earmark.providers.network import http_client
from earmark.runtime import Runtime
from earmark.voices import voices_of
from earmark_speech import cache
from earmark_speech.export import tasks as export
from earmark_speech.listening import tasks as listening
from earmark_speech.listening.pipeline import hear, local_ear
from earmark_speech.listening.recording import RATE, speech_in
from earmark_speech.speaking import local_speaker


def speak(runtime: Runtime, message: Speak) -> None:
    urgency = ANSWER if isinstance(message, SpeakReply) else READING
    try:
        cache.ensure_clip(runtime, message.paper_id, message.key, urgency)
    except EarmarkError as error:
        cache.record_failure(runtime, message.paper_id, message.key, str(error))


def give_up_speaking(runtime: Runtime, message: Speak) -> None:
    error = "The audio for this sentence could not be made."
    cache.record_failure(runtime, message.paper_id, message.key, error)


def warm(runtime: Runtime, queue: Queue) -> None:
    """Load and run what the first listener will need, since each model's first run is slow."""
    settings = runtime.settings
    if settings.default_speech_provider == "local":
        clip = local_speaker(voices_of("local")[0], settings).clip("Ready to listen.")
        if queue == "reply":
            hear(clip, local_ear([], "en", settings))
    else:
        http_client()
        if queue == "reply":
            speech_in(np.ones(RATE, np.float32))


HANDLERS: list[Handler[Any]] = [
    Handler(SpeakReply, speak, give_up_speaking),
    Handler(SpeakNarration, speak, give_up_speaking),
    Handler(Transcribe, listening.transcribe, listening.give_up),
    Handler(StartExport, export.run_step, export.give_up),
    Handler(export.ExportPart, export.run_step, export.give_up),
    Handler(export.BindExport, export.run_step, export.give_up),
]
