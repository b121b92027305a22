"""Which pages need OCR: pictures of text, and those whose text layer is gibberish."""

import re
from collections.abc import Sequence

import numpy as np
from PIL.Image import Image

from earmark_ingest.pdf.file import PdfFile
from earmark_ingest.pdf.page import Page
from earmark_ingest.pdf.pdfium import Flags

_FEW_CHARACTERS = 300
_SAMPLE = 1200
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_LATIN = re.compile(r"[A-Za-z]+")
_RARE_SIGN = re.compile(r"""[!"#$&'*?@\\^`~¡-¬®-¿]""")
_ORNAMENT = re.compile(r"[\u2190-\u2bff]")
_WORD = re.compile(r"(?<!\S)[^\W\d_]{3,}[,.;:]?(?!\S)")


def pages_to_scan(pages: Sequence[Page], pdf: PdfFile) -> list[int]:
    texts = {page.number: "".join([run.text for run in page.runs]) for page in pages}
    written = {number for number, text in texts.items() if len(text) >= _FEW_CHARACTERS}
    garbled = {number for number in written if _is_gibberish(_wording(pages[number - 1]))}
    if len(garbled) > len(written) / 2:
        # The fault is in the fonts, which the other pages share.
        return list(texts)
    pictured = {page.number for page in pages if page.number not in written and _is_pictured(page)}
    if len(pictured) <= 2 * len(written):
        # Among typeset pages, a picture is usually a figure.
        pictured = {n for n in pictured if _shows_prose(pdf.image(n, 500), pages[n - 1])}
    return sorted(garbled | pictured)


def _wording(page: Page) -> str:
    """A sample, without the formulas and code that would look like gibberish."""
    runs = page.runs[:_SAMPLE]
    return "".join([run.text for run in runs if not (run.font.maths or run.font.mono)])[:_SAMPLE]


def _is_gibberish(text: str) -> bool:
    """A private encoding yields control codes, odd signs, dingbats or the wrong letters."""
    if len(text) < _FEW_CHARACTERS:
        return False
    if sum(map(len, _WORD.findall(text))) < 0.15 * len(text):
        if len(_NOT_TEXT.findall(text)) > 0.02 * len(text):
            return True
        # A plot's points and a table's ticks are many, but of few kinds.
        ornaments = _ORNAMENT.findall(text)
        if len(ornaments) > 0.3 * len(text) and len(set(ornaments)) > 9:
            return True
        if len(_RARE_SIGN.findall(text)) > 0.12 * len(text):
            return True
    # These make over half of the letters of any language written in Latin ones.
    common = sum(map(text.lower().count, "aeinorst"))
    latin = sum(map(len, _LATIN.findall(text)))
    return latin > 0.6 * len(text) and common < 0.42 * latin


def _is_pictured(page: Page) -> bool:
    """A scan, whole or in strips, or text that was turned into outlines."""
    covered = sum((area.right - area.left) * (area.bottom - area.top) for area in page.pictures)
    return covered > 0.4 * page.width * page.height or (not page.runs and len(page.pictures) > 50)


def _shows_prose(image: Image, page: Page) -> bool:
    """Upright or sideways."""
    grey = np.asarray(image.convert("L"))
    ink = grey < 0.85 * np.median(grey)
    return _has_lines(ink, page) or _has_lines(ink.T, page)


def _has_lines(ink: Flags, page: Page) -> bool:
    """Lines of print are thin bands of ink, evenly spaced, with clear paper between them."""
    strips = np.array_split(ink, 4, axis=1)[1:3]
    edges = [np.flatnonzero(np.diff(s.mean(axis=1) > 0.12, prepend=0, append=0)) for s in strips]
    heights = np.concatenate([edge[1::2] - edge[::2] for edge in edges])
    thin = heights[(heights >= 2) & (heights <= 10)]
    if len(thin) < 2 or thin.sum() < 0.7 * heights.sum():
        return False
    # A picture that runs to the edges of the page is seldom a figure, so a few lines will do.
    if any(area.bottom - area.top > 0.95 * page.height for area in page.pictures):
        return True
    pitches = np.concatenate([np.diff(edge[::2]) for edge in edges])
    return len(thin) >= 20 and bool(np.mean(np.abs(pitches - np.median(pitches)) <= 1) > 0.6)
