"""Reading a page from its image."""

from functools import cache
from typing import Any

import numpy as np

from earmark_ingest.pdf.file import PdfFile
from earmark_ingest.pdf.page import Run

_LONG_SIDE = 1700
_TYPE_IN_BOX = 0.8


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.use_cls": False,
            "Global.log_level": "critical",
            # A page is one task, and a worker runs a task on each core.
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
            "Rec.rec_batch_num": 1,
        }
    )


def recognise(pdf: PdfFile, number: int) -> list[Run]:
    """A run for each line that is found on the page as it is shown."""
    image = pdf.image(number, _LONG_SIDE)
    found = _engine()(image)
    if not getattr(found, "txts", None):
        return []
    scale = max(pdf.page(number).size) / _LONG_SIDE
    runs = []
    for text, corners in zip(found.txts, np.asarray(found.boxes, float) * scale, strict=True):
        (left, top), (right, bottom) = corners[[0, 3]].mean(axis=0), corners[[1, 2]].mean(axis=0)
        height = float(np.linalg.norm(corners[3] - corners[0]))
        if text.strip() and (right - left > height or len(text) < 3):
            size = _TYPE_IN_BOX * height
            base = (top + bottom) / 2 + height / 5
            runs.append(Run(f" {text.strip()}", float(left), float(right), float(base), size))
    return runs
