"""The local voice. This is the only module that imports Piper, which is under the GPL."""

import json
import os
from functools import cache
from pathlib import Path
from threading import Lock, Semaphore

import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice

from earmark.voices import Voice
from earmark_speech.audio import Samples, silence
from earmark_speech.models import voice_model
from earmark_speech.respelling import respell, without_roman

MAX_CHARACTERS = 600
"""At once: the memory that its attention needs grows with the square."""
THREADS = 2
# The vocoder needs 20 MB for each second that it makes at once. It is convolutional, so pieces
# that overlap by what it can see come out the same as the whole, sample for sample.
PIECE_FRAMES = 128
OVERLAP_FRAMES = 14

_loading = Lock()
# Sentences take turns, so that the first of an answer is not slowed by the second.
_cores = Semaphore(max(1, (os.cpu_count() or 1) // THREADS))


class LocalVoice:
    """Every voice that Earmark offers speaks at 22,050 Hz."""

    def __init__(self, folder: Path) -> None:
        self.config = PiperConfig.from_dict(json.loads((folder / "config.json").read_bytes()))
        self._piper = PiperVoice(_session(folder / "frames.onnx", keep_memory=False), self.config)
        self._vocoder = _session(folder / "vocoder.onnx", keep_memory=True)

    def say(self, text: str) -> Samples:
        with _cores:
            spoken = [self._say_phonemes(one) for one in self.pronounce(text)]
        return np.concatenate([silence(0, 1), *spoken])

    def pronounce(self, text: str) -> list[list[str]]:
        """The phonemes of each sentence."""
        return [without_roman(one) for one in self._piper.phonemize(respell(text)) if one]

    def _say_phonemes(self, phonemes: list[str]) -> Samples:
        # Without its vocoder, the model gives frames where Piper expects audio.
        frames = self._piper.phoneme_ids_to_audio(self._piper.phonemes_to_ids(phonemes))
        assert isinstance(frames, np.ndarray)
        starts = range(0, frames.shape[-1], PIECE_FRAMES)
        return np.concatenate([self._vocode(frames, start) for start in starts])

    def _vocode(self, frames: Samples, start: int) -> Samples:
        before, hop = min(start, OVERLAP_FRAMES), self.config.hop_length
        piece = frames[np.newaxis, :, start - before : start + PIECE_FRAMES + OVERLAP_FRAMES]
        (samples,) = self._vocoder.run(None, {self._vocoder.get_inputs()[0].name: piece})
        return np.ravel(samples)[before * hop : (before + PIECE_FRAMES) * hop]


def load(voice: Voice, cache_dir: Path) -> LocalVoice:
    folder = voice_model(voice).ensure(cache_dir)
    with _loading:
        return _open(folder)


_open = cache(LocalVoice)


def _session(path: Path, *, keep_memory: bool) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = keep_memory
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
