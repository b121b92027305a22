"""A listener's recording, opened and cut down to its speech."""

from typing import Literal

import numpy as np

from earmark_speech import audio
from earmark_speech.audio import Samples

RATE = 16_000
MAX_SECONDS = 30
GRACE_SECONDS = 1
"""A recorder that is told to stop at the limit runs a little past it."""
MAX_GAIN = 30


class RecordingError(Exception):
    def __init__(self, reason: Literal["bad_recording", "long_recording"]) -> None:
        super().__init__(reason)
        self.reason = reason


def open_recording(data: bytes) -> Samples:
    longest = MAX_SECONDS + GRACE_SECONDS
    try:
        samples = audio.decode(data, RATE, longest)
    except audio.NotAudioError:
        raise RecordingError("bad_recording") from None
    if len(samples) > longest * RATE:
        raise RecordingError("long_recording")
    return samples[: MAX_SECONDS * RATE]


def speech_in(samples: Samples) -> Samples:
    """Empty for silence and noise, in which any speech model would find words."""
    # Imported here, to spare the narration worker its memory.
    from faster_whisper.vad import get_speech_timestamps

    if not samples.any():
        return samples[:0]
    # A distant microphone is quiet, and the detector is less sure of quiet speech.
    louder = samples * np.float32(min(MAX_GAIN, 0.7 / np.abs(samples).max()))
    spans = get_speech_timestamps(
        louder, min_speech_duration_ms=120, min_silence_duration_ms=700, speech_pad_ms=350
    )
    return np.concatenate([samples[:0], *(louder[span["start"] : span["end"]] for span in spans)])
