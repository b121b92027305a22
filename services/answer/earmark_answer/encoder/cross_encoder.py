"""Runs a converted cross-encoder."""

import os
import threading
from pathlib import Path

import numpy as np
import onnxruntime

from earmark_answer.encoder.tokens import tokenizer_in

GRAPH = "model.onnx"
WORDS = "words.f16"

# More runs at once than cores would finish none sooner, and each holds its own working memory.
_RUNS = threading.BoundedSemaphore(os.cpu_count() or 1)


class CrossEncoder:
    """Safe to share between threads. A run takes one core."""

    def __init__(self, folder: Path) -> None:
        self._encode = tokenizer_in(folder)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            folder / GRAPH, options, providers=["CPUExecutionProvider"]
        )
        self._width: int = self._session.get_inputs()[0].shape[1]
        self._words = folder / WORDS

    def logits(self, first: str, second: str) -> list[float]:
        tokens = self._encode(first, second)
        inputs = {
            "words": self._embeddings(tokens.ids),
            "segments": np.array(tokens.segments, np.int64),
            "places": np.arange(len(tokens.ids), dtype=np.int64),
        }
        with _RUNS:
            [[logits]] = self._session.run(None, inputs)
        return [float(logit) for logit in logits]

    def _embeddings(self, ids: list[int]) -> np.ndarray:
        """Read from disk: the table is larger than all the layers, and little of it is used."""
        size = 2 * self._width
        with self._words.open("rb", buffering=0) as table:
            rows = b"".join(os.pread(table.fileno(), size, id_ * size) for id_ in ids)
        return np.frombuffer(rows, "<f2").reshape(len(ids), -1).astype(np.float32)
