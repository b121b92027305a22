"""The text of a Markdown or plain text file."""

import re
import unicodedata

import chardet

from earmark_ingest.document import UnreadableError

MAX_CHARACTERS = 5_000_000
"""About as much as the most pages that a PDF may have."""

# Each further code page, and above all a Latin one, makes a wrong guess at a short text likelier.
_ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32
    cp1252 mac-roman cp932 gb18030""".split()
_UNSEEN = re.compile(r"[\ufeff\u200b\u00ad\x1a]|\x1b\[[\d;]*m")
_OTHER_FORMAT = re.compile(r"\A\s*(?:\{\\rtf|(?i:<!doctype html|<html|<\?xml))|\x00")


def decode(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=4 * MAX_CHARACTERS, include_encodings=_ENCODINGS)
    encoding = found["encoding"]
    text = _UNSEEN.sub("", data.decode(encoding, "replace") if encoding else "")
    if encoding is None or _OTHER_FORMAT.search(text):
        raise UnreadableError(
            "This file is not a PDF, Markdown or text: "
            "it holds binary data, or the markup of another format."
        )
    if not any(character.isalnum() for character in text):
        raise UnreadableError("This file is empty: it has no words to read.")
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(f"This file has more than {MAX_CHARACTERS:,} characters, the limit.")
    return unicodedata.normalize("NFC", "\n".join(text.replace("\u00a0", " ").splitlines()))
