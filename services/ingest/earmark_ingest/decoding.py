"""The text of a Markdown or plain text file."""

import re
import unicodedata

import chardet

from earmark_ingest.document import UnreadableError

MAX_CHARACTERS = 5_000_000
"""About as much as the most pages that a PDF may have."""

_ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 mac-roman iso8859-1 cp1250
    iso8859-2 cp1251 koi8-r cp1253 cp1254 cp932 euc_jis_2004 gb18030 big5hkscs cp949""".split()
_UNKNOWN = "ISO-8859-1"
"""With supersets preferred, this is the answer only for bytes that Windows-1252 cannot hold."""
# Papers are mostly English. At even odds, a short note's "naïve" is taken for Czech.
_ODDS: dict[str | None, float] = dict.fromkeys(("Windows-1252", "MacRoman", _UNKNOWN), 1.25)
_UNSEEN = re.compile(r"[\ufeff\u200b\u00ad\x1a]|\x1b\[[\d;]*m")
_OTHER_FORMAT = re.compile(r"\A\s*(?:\{\\rtf|(?i:<!doctype html|<html|<\?xml))|\x00")


def decode(data: bytes) -> str:
    guesses = chardet.detect_all(
        data, max_bytes=4 * MAX_CHARACTERS, include_encodings=_ENCODINGS, prefer_superset=True
    )
    encoding = max(guesses, key=lambda g: g["confidence"] * _ODDS.get(g["encoding"], 1))["encoding"]
    text = _UNSEEN.sub("", data.decode(encoding, "replace") if encoding else "")
    if encoding is None or _OTHER_FORMAT.search(text):
        raise UnreadableError(
            "This file is not a PDF, Markdown or text: "
            "it holds binary data, or the markup of another format."
        )
    if encoding == _UNKNOWN:
        raise UnreadableError(
            "This file is in an old text encoding, and which one is ambiguous. Save it as UTF-8."
        )
    if not any(character.isalnum() for character in text):
        raise UnreadableError("This file is empty: it has no words to read.")
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(f"This file has more than {MAX_CHARACTERS:,} characters, the limit.")
    return unicodedata.normalize("NFC", "\n".join(text.replace("\u00a0", " ").splitlines()))
