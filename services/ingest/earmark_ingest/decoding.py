"""The text of a Markdown or plain text file."""

import re
import unicodedata

from charset_normalizer import from_bytes

from earmark_ingest.document import UnreadableError

MAX_CHARACTERS = 5_000_000
"""About as much as the most pages that a PDF may have."""

# What editors save: Unicode, or the Western code page of Windows.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_UNSEEN = re.compile(r"[\ufeff\u200b\u00ad\x1a]|\x1b\[[\d;]*m")
_BINARY = re.compile(r"\A\{\\rtf|[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decode(data: bytes) -> str:
    match = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False
    ).best()
    text = _UNSEEN.sub("", str(match or "")).replace("\u00a0", " ")
    if match is None or _BINARY.search(text):
        raise UnreadableError("This file is not a PDF, Markdown or text saved as UTF-8.")
    if not any(character.isalnum() for character in text):
        raise UnreadableError("This file is empty: it has no words to read.")
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(f"This file has more than {MAX_CHARACTERS:,} characters, the limit.")
    return unicodedata.normalize("NFC", "\n".join(text.splitlines()))
