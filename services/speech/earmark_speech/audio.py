"""Sound as samples: mono floats from -1 to 1."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import av
import numpy as np
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float32]

# FFmpeg also knows playlists, which would have it open whatever file or address they name.
_CONTAINERS = "aac,flac,matroska,mov,mp3,ogg,wav"


class NotAudioError(ValueError):
    pass


@dataclass(frozen=True)
class Format:
    container: str
    codec: str
    bit_rate: int = 0


MP3 = Format("mp3", "libmp3lame", 64_000)
AAC = Format("adts", "aac", 48_000)
WAV = Format("wav", "pcm_s16le")


def silence(seconds: float, rate: int) -> Samples:
    return np.zeros(round(seconds * rate), np.float32)


def decode(data: bytes, rate: int, max_seconds: float = np.inf) -> Samples:
    """Stops soon after `max_seconds`. A file that breaks off gives what came before the break."""
    pieces, count = [], 0
    try:
        for frame in _frames(data, rate):
            pieces.append(frame.to_ndarray()[0])
            count += frame.samples
            if count > max_seconds * rate:
                break
    except (av.FFmpegError, ValueError):
        if not pieces:
            raise NotAudioError from None
    return np.nan_to_num(np.concatenate([silence(0, rate), *pieces], dtype=np.float32)).clip(-1, 1)


def _frames(data: bytes, rate: int) -> Iterator[av.AudioFrame]:
    resampler = av.AudioResampler("flt", "mono", rate)
    options = {"format_whitelist": _CONTAINERS}
    with av.open(io.BytesIO(data), "r", options=options, metadata_errors="ignore") as file:
        if not file.streams.audio:
            raise NotAudioError
        for frame in file.decode(file.streams.audio[0]):
            yield from resampler.resample(frame)
    yield from resampler.resample(None)


def encode(samples: Samples, rate: int, form: Format) -> bytes:
    frame = av.AudioFrame.from_ndarray(samples[np.newaxis], format="fltp", layout="mono")
    frame.sample_rate = rate
    # The quicker searches of both encoders take a third of the time, and speech sounds the same.
    options = {"compression_level": "7", "aac_coder": "fast"}
    file = io.BytesIO()
    with av.open(file, "w", format=form.container) as output:
        stream = output.add_stream(form.codec, rate, options, layout="mono", bit_rate=form.bit_rate)
        assert isinstance(stream, av.AudioStream)
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()
