"""RapidOCR's two models: one finds lines, and the other reads them."""

from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from earmark_ingest.pdf.pdfium import Floats

Pixels = NDArray[Any]
"""Shades of grey, from 0 to 255."""

_FINDING_SCALE = 0.5
"""Finding a line takes less detail than reading it."""


class Reading(NamedTuple):
    text: str
    confidence: float
    places: list[float]
    """Roughly where each character stands, in pixels from the left."""


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.use_cls": False,
            "Global.use_rec": False,
            "Global.return_word_box": True,
            "Global.log_level": "critical",
            # By default it enlarges the short side, which for a narrow page takes gigabytes.
            "Det.limit_type": "max",
            "Det.limit_side_len": 2000,
            # The default of 1,000 would drop cells of a large table.
            "Det.max_candidates": 3000,
            # A page is one task, and a worker runs a task on each core.
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )


def find_boxes(image: Pixels) -> Floats:
    """Four corners for each line, clockwise from the top left."""
    # Among specks the model misses whole lines.
    clean = cv2.medianBlur(image, 3)
    small = cv2.resize(clean, None, None, _FINDING_SCALE, _FINDING_SCALE, cv2.INTER_AREA)
    boxes = _engine()(small).boxes
    return np.empty((0, 4, 2)) if boxes is None else np.asarray(boxes, float) / _FINDING_SCALE


def read_line(line: Pixels) -> Reading:
    found = _engine().recognize_txt([cv2.cvtColor(line, cv2.COLOR_GRAY2BGR)])
    (text,), (confidence,), (words,) = found.txts, found.scores, found.word_results
    columns = iter([column for word in words.word_cols for column in word])
    places = [0.0]
    for character in text:
        # A space has no column of its own.
        step = line.shape[1] / words.line_txt_len
        places.append(places[-1] if character.isspace() else (next(columns) + 0.5) * step)
    return Reading(text, confidence, places[1:])
