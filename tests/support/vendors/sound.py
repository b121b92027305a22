"""Real, playable audio for the loopback voice."""

import io
from functools import cache

import av
import numpy as np

CODECS = {
    "wav": ("wav", "pcm_s16le"),
    "mp3": ("mp3", "libmp3lame"),
    "aac": ("adts", "aac"),
    "flac": ("flac", "flac"),
    "linear16": ("s16le", "pcm_s16le"),
    "mulaw": ("mulaw", "pcm_mulaw"),
    "alaw": ("alaw", "pcm_alaw"),
}


def tone(seconds: float, rate: int = 22050, codec: str = "wav") -> bytes:
    """Its length is rounded to a tenth of a second, so that a few hundred files serve all."""
    return _tone(max(1, round(seconds * 10)), rate, codec)


@cache
def _tone(tenths: int, rate: int, codec: str) -> bytes:
    tenth = 0.2 * np.sin(np.arange(rate // 10) * (2 * np.pi * 220 / rate))
    return encode(np.tile(tenth, tenths), rate, *CODECS[codec])


def encode(samples: np.ndarray, rate: int, container: str, codec: str, **options: str) -> bytes:
    file = io.BytesIO()
    with av.open(file, "w", format=container, options=options) as output:
        stream = output.add_stream(codec, rate=48000 if "opus" in codec else rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(samples.astype("f4")[None], format="flt", layout="mono")
        frame.sample_rate = rate
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def seconds(audio: bytes) -> float:
    with av.open(io.BytesIO(audio)) as file:
        return sum(frame.samples / frame.sample_rate for frame in file.decode(audio=0))
