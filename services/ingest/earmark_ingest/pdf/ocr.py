"""Reading a page from its image."""

from functools import cache
from typing import Any

import numpy as np

from earmark_ingest.pdf.file import PdfFile
from earmark_ingest.pdf.page import Rect, Run, Scan
from earmark_ingest.pdf.pdfium import Floats, Ints

_LONG_SIDE = 1700
_BOX_MARGIN = 0.1
"""The share of a line's height that its box adds on each side."""
_MOST_BLOTS = 200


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


def recognise(pdf: PdfFile, number: int) -> Scan:
    """A run for each line, placed as if the page had been scanned straight."""
    image = pdf.image(number, _LONG_SIDE)
    found = _engine()(image)
    if not getattr(found, "txts", None):
        return Scan()
    scale = max(pdf.page(number).size) / _LONG_SIDE
    boxes = np.asarray(found.boxes, float)
    grey = np.asarray(image.convert("L"))
    ink = (grey < 0.8 * np.median(grey)).astype(np.uint8)
    lines = [part for line in zip(found.txts, boxes, strict=True) for part in _parted(*line, ink)]
    straight = _straightened(np.array([box for _, box in lines]), image.size) * scale
    runs = (_run(text.strip(), box) for (text, _), box in zip(lines, straight, strict=True))
    return Scan([run for run in runs if run], *_artwork(ink, boxes, scale))


def _parted(text: str, box: Floats, ink: Ints) -> list[tuple[str, Floats]]:
    """A box can run across a gutter. It is cut at the widest blank, and its text at that space."""
    (left, top), (right, bottom) = np.maximum([box.min(axis=0), box.max(axis=0)], 0).astype(int)
    inked = np.flatnonzero(ink[top:bottom, left:right].any(axis=0))
    spaces = [index for index, character in enumerate(text) if character == " "]
    height = float(np.linalg.norm(box[3] - box[0]))
    blanks = np.diff(inked)
    for index in np.flatnonzero(blanks < 1.2 * height):
        # The labels of a list also have a clear strip after them.
        is_wide = blanks[index] > 0.55 * height and inked[index] > 4 * height
        middle = left + inked[index] + blanks[index] // 2
        blanks[index] *= is_wide and _is_gutter(middle, (top + bottom) // 2, height, ink)
    if not spaces or not blanks.any():
        return [(text, box)]
    end, start = inked[blanks.argmax() :][:2] / (right - left)
    cut = min(spaces, key=lambda index: abs(index / len(text) - end / (1 - start + end)))
    along = box[1] - box[0]
    before = box - np.outer([0, 1, 1, 0], along * (1 - end))
    after = box + np.outer([1, 0, 0, 1], along * start)
    return [(text[:cut], before), (text[cut:], after)]


def _is_gutter(x: int, y: int, height: float, ink: Ints) -> bool:
    """It can be as narrow as a wide space, but is clear for several lines up or down."""
    half, reach = round(height / 6), round(6 * height)
    channel = ink[:, max(x - half, 0) : x + half]
    return not (channel[max(y - reach, 0) : y].any() and channel[y : y + reach].any())


def _straightened(boxes: Floats, size: tuple[int, int]) -> Floats:
    """Each box is four corners, clockwise from the top left."""
    along = boxes[:, 1] - boxes[:, 0]
    longest = along[np.argsort(-along[:, 0])[: 1 + len(along) // 2]]
    angle = np.median(np.arctan2(longest[:, 1], longest[:, 0]))
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    middle = np.array(size) / 2
    turned: Floats = (boxes - middle) @ turn + middle
    return turned


def _run(text: str, box: Floats) -> Run | None:
    (left, upper), (right, lower) = box[[0, 3]].mean(axis=0), box[[1, 2]].mean(axis=0)
    height = float(np.linalg.norm(box[3] - box[0]))
    if not text or (right - left < height and len(text) > 2):
        return None
    margin = min(_BOX_MARGIN * height, (right - left) / 4)
    base = (upper + lower) / 2 + height / 5
    size = (1 - 2 * _BOX_MARGIN) * height
    return Run(f" {text}", float(left + margin), float(right - margin), float(base), size)


def _artwork(ink: Ints, boxes: Floats, scale: float) -> tuple[list[Rect], list[Rect]]:
    """The rules and pictures in what ink is left once the text is rubbed out."""
    import cv2

    for box in boxes.astype(np.int32):
        cv2.fillConvexPoly(ink, box, 0)
    blots = np.asarray(cv2.connectedComponentsWithStats(ink)[2])[1:, :4] * scale
    rules, pictures = [], []
    for left, top, width, height in blots[np.argsort(-blots[:, 2])[:_MOST_BLOTS]].tolist():
        if width > 25 and height < 2 + width / 50:
            rules.append(Rect(left, top + height / 2, left + width, top + height / 2))
        elif min(width, height) > 12:
            pictures.append(Rect(left, top, left + width, top + height))
    return rules, pictures
