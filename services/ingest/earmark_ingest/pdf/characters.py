"""Mending characters that a PDF stores in pieces or under the wrong names."""

import re
import unicodedata

_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_MARK = f"[{''.join(_ACCENTS)}]"
_ACCENT_FIRST = re.compile(rf"({_MARK}) ?([^\W\d_{''.join(_ACCENTS)}])")
_ACCENT_LAST = re.compile(rf"([^\W\d_]) ?({_MARK})")
_APOSTROPHE = re.compile(r"(?<=[a-z])[´`](?=(?:s|t|ll|re|ve)\b)")
_HAS_ACCENT = re.compile(_MARK)
_SURROGATE = re.compile("[\ud800-\udfff]")
_STYLED = re.compile("[\ufb00-\ufb06\U0001d400-\U0001d7ff\u210e]")
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]")


def mend(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    if _SURROGATE.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = _STYLED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = _NOT_TEXT.sub("", text)
    if _HAS_ACCENT.search(text):
        text = _APOSTROPHE.sub("’", text)
        text = _ACCENT_FIRST.sub(lambda found: _accented(found[2], found[1]) or found[0], text)
        text = _ACCENT_LAST.sub(lambda found: _accented(found[1], found[2]) or found[0], text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def _accented(letter: str, accent: str) -> str:
    """Empty if there is no such letter, but for the hats, tildes, bars and dots of mathematics."""
    joined = unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
    return joined if len(joined) == 1 or accent in "ˆ˜¯˙" else ""
