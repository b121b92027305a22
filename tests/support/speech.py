"""Spoken questions for tests, in the local voice and in the containers that browsers record."""

from functools import cache

import numpy as np

from earmark.settings import Settings
from earmark.voices import VOICES
from earmark_speech import audio
from earmark_speech.models import voice_model
from earmark_speech.piper import MAX_CHARACTERS, LocalVoice
from earmark_speech.speaking import RATE, Speaker
from tests.support.vendors import sound

RECORDERS = {
    "webm": {"container": "webm", "codec": "libopus", "live": "1"},
    "ogg": {"container": "ogg", "codec": "libopus"},
    "mp4": {"container": "mp4", "codec": "aac", "movflags": "frag_keyframe+empty_moov"},
    "wav": {"container": "wav", "codec": "pcm_s16le"},
    "flac": {"container": "flac", "codec": "flac"},
}


@cache
def _speaker():
    """Without its randomness, so that a test hears the same thing each time."""
    voice = LocalVoice(voice_model(VOICES["ljspeech"]).ensure(Settings().cache_dir))
    voice.config.noise_scale = voice.config.noise_w_scale = 0
    return Speaker(voice.say, MAX_CHARACTERS)


@cache
def say(text):
    """Samples, with a moment's quiet before them."""
    clip = _speaker().clip(text)
    return np.concatenate([audio.silence(0.3, RATE), audio.decode(clip, RATE)])


def recording(words_or_samples, kind="wav"):
    samples = say(words_or_samples) if isinstance(words_or_samples, str) else words_or_samples
    return sound.encode(samples, RATE, **RECORDERS[kind])
