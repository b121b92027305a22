"""Turning the image of a page so that its lines run level, from left to right."""

from statistics import fmean
from typing import NamedTuple

import cv2
import numpy as np

from earmark_ingest.pdf.ocr.engine import Pixels, find_boxes, read_line
from earmark_ingest.pdf.pdfium import Floats

_SAMPLES = 5
_SURE = 0.95
"""The model is about this sure of any clear line, and about 0.6 of one that is upside down."""


class Upright(NamedTuple):
    image: Pixels
    boxes: Floats
    turns: int
    slant: float


def set_upright(image: Pixels) -> Upright:
    boxes = find_boxes(image)
    if turns := _turns(image, boxes):
        image = np.ascontiguousarray(np.rot90(image, -turns))
        boxes = find_boxes(image)
    slant = _slant(boxes)
    height, width = image.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), np.degrees(slant), 1)
    level = cv2.warpAffine(image, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return Upright(level, boxes @ turn[:, :2].T + turn[:, 2], turns, slant)


def sides(boxes: Floats) -> tuple[Floats, Floats]:
    """Widths and heights."""
    top_left, top_right, _, bottom_left = boxes.transpose(1, 0, 2)
    return np.hypot(*(top_right - top_left).T), np.hypot(*(bottom_left - top_left).T)


def cut_out(image: Pixels, box: Floats, width: float, height: float) -> Pixels:
    """The pixels about the middle of a box, levelled."""
    (across, down), (x, y) = box[1] - box[0], box.mean(axis=0)
    turn = cv2.getRotationMatrix2D((x, y), np.degrees(np.arctan2(down, across)), 1)
    turn[:, 2] += width / 2 - x, height / 2 - y
    size = max(round(width), 1), max(round(height), 1)
    return cv2.warpAffine(image, turn, size, borderMode=cv2.BORDER_REPLICATE)


def _turns(image: Pixels, boxes: Floats) -> int:
    """The shapes of the lines tell sideways from level, and reading a few tells up from down."""
    widths, heights = sides(boxes)
    is_sideways = bool(heights[heights > 2 * widths].sum() > 2 * widths[widths > 2 * heights].sum())
    if is_sideways:
        boxes, widths, heights = np.roll(boxes, 1, axis=1), heights, widths
    samples = [
        cut_out(image, boxes[index], min(widths[index], 7 * heights[index]), heights[index])
        for index in np.argsort(-widths / heights)[: 4 * _SAMPLES : 4]
    ]
    if not samples or (ease := _ease(samples)) > _SURE:
        return int(is_sideways)
    is_inverted = _ease([cv2.rotate(sample, cv2.ROTATE_180) for sample in samples]) > ease + 0.05
    return is_sideways + 2 * is_inverted


def _ease(lines: list[Pixels]) -> float:
    return fmean(read_line(line).confidence for line in lines)


def _slant(boxes: Floats) -> float:
    along = boxes[:, 1] - boxes[:, 0]
    longest = along[np.argsort(-along[:, 0])[: 1 + len(along) // 2]]
    return float(np.median(np.arctan2(longest[:, 1], longest[:, 0]))) if len(boxes) else 0
