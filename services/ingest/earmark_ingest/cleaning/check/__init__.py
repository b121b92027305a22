"""Whether a model's version of a sentence still says what the paper says.

Both sides are spoken forms, so that "10⁶" and "ten to the power of six" compare as equal.
"""

from collections.abc import Sequence

from earmark.languages import Lang
from earmark_ingest.cleaning.check.english import is_same_english
from earmark_ingest.cleaning.check.hinglish import is_same_hinglish
from earmark_ingest.cleaning.prompt import Line


def is_faithful(line: Line, reply: str, lang: Lang, batch: Sequence[Line] = ()) -> bool:
    if lang == "hinglish":
        return is_same_hinglish(line.spoken, reply, [other.spoken for other in batch])
    return is_same_english(line, reply)
