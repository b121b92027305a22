"""A sentence to a clip, in any voice: equally loud, with no wait before it and a pause after."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from redis import Redis

from earmark.languages import Lang
from earmark.providers.calls import Calls
from earmark.providers.limiter import Urgency
from earmark.settings import Settings
from earmark.vendors import Vendor
from earmark.voices import Voice
from earmark_speech import audio, sarvam
from earmark_speech.audio import Samples

RATE = 22_050
PAUSE_SECONDS = 0.3
LOUDNESS = 0.1
"""The root mean square of the speech, pauses aside: -20 dB of full scale."""
PEAK = 0.95

_FRAME = RATE // 100
_EDGE_FRAMES = 3


@dataclass(frozen=True)
class Speaker:
    say: Callable[[str], Samples]
    max_characters: int

    def clip(self, text: str) -> bytes:
        """An MP3."""
        sayable = [p for p in textwrap.wrap(text, self.max_characters) if any(map(str.isalnum, p))]
        speech = [_level(_trim(self.say(piece))) for piece in sayable]
        samples = np.concatenate([*speech, audio.silence(PAUSE_SECONDS, RATE)])
        return audio.encode(samples, RATE, audio.MP3)


def local_speaker(voice: Voice, settings: Settings) -> Speaker:
    """Downloads and loads the voice the first time."""
    from earmark_speech import piper

    return Speaker(piper.load(voice, settings.cache_dir).say, piper.MAX_CHARACTERS)


def hosted_speaker(
    voice: Voice,
    lang: Lang,
    vendor: Vendor,
    settings: Settings,
    urgency: Urgency,
    redis: Redis | None = None,
) -> Speaker:
    calls = Calls(vendor, "speech", settings, redis, urgency)
    return Speaker(
        lambda text: sarvam.say(vendor, calls, text, voice, lang, RATE), sarvam.MAX_CHARACTERS
    )


def _frame_levels(samples: Samples) -> Samples:
    frames = np.pad(samples, (0, _FRAME - len(samples) % _FRAME)).reshape(-1, _FRAME)
    levels: Samples = np.sqrt(np.mean(np.square(frames), axis=1))
    return levels


def _trim(samples: Samples) -> Samples:
    """Cut what is 40 dB under the loudest moment from each end, short of soft consonants."""
    levels = _frame_levels(samples)
    heard = np.flatnonzero(levels >= levels.max() / 100)
    first, last = max(0, heard[0] - _EDGE_FRAMES), heard[-1] + 1 + _EDGE_FRAMES
    return samples[first * _FRAME : last * _FRAME]


def _level(samples: Samples) -> Samples:
    if not samples.any():
        return samples
    levels = _frame_levels(samples)
    loudness = np.sqrt(np.mean(np.square(levels[levels >= levels.max() / 10])))
    return samples * np.float32(min(LOUDNESS / loudness, PEAK / np.abs(samples).max()))
