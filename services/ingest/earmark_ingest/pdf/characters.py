"""Mending characters that a PDF stores in pieces or in forms of its own."""

import re
import unicodedata

LIGATURES = {
    "fi": "ﬁ",
    "fl": "ﬂ",
    "ff": "ﬀ",
    "ffi": "ﬃ",
    "ti": "\ufdd0",
    "ft": "\ufdd1",
    "tt": "\ufdd2",
}
"""One character for each. Where Unicode has none, one that it keeps for programs' own use."""

PICTURED = "\ufffc"
"""Stands for a formula that is a picture."""

_SPELLED = {character: letters for letters, character in LIGATURES.items()}
_STYLED = re.compile("[\ufb00-\ufb06\U0001d400-\U0001d7ff\u210e\ufdd0-\ufdd2]")
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ue000-\uf8ff\ufffd-\uffff]")
_SPACED_OUT = re.compile(r" ?(?:[A-Za-z] ){5,}[A-Za-z]")
_ROOT_BAR = re.compile("[pqrs]?(?:ffi){2,}[pqrs]?")
"""One typesetter draws the bar of a root with a glyph that it calls a ligature."""
_DOTLESS = re.compile("ı(?=[\u0300-\u030c])")


def mend(text: str) -> str:
    if len(text) < 60 and _SPACED_OUT.fullmatch(text):
        return text.replace(" ", "")
    if "ffiffi" in text:
        text = _ROOT_BAR.sub("√", text)
    if text.isascii() and text.isprintable():
        return text
    text = _STYLED.sub(_plain, text)
    text = _DOTLESS.sub("i", _NOT_TEXT.sub("", text))
    return " ".join(unicodedata.normalize("NFC", text).split())


def _plain(found: re.Match[str]) -> str:
    return _SPELLED.get(found[0]) or unicodedata.normalize("NFKC", found[0])
