"""What code can tell of a translation: its letters, extent, figures, denials and direction."""

import unicodedata
from collections.abc import Iterable

from earmark_ingest.cleaning.check.hinglish.extent import adds_nothing, is_about, is_whole
from earmark_ingest.cleaning.check.hinglish.figures import has_same_figures
from earmark_ingest.cleaning.check.hinglish.polarity import has_same_denials, has_same_direction


def is_same_hinglish(spoken: str, reply: str, neighbours: Iterable[str] = ()) -> bool:
    """`neighbours` went in the same call, so a model that loses count gives one of them."""
    return (
        _is_in_latin_letters(spoken, reply)
        and is_about(spoken, reply, neighbours)
        and is_whole(spoken, reply)
        and adds_nothing(spoken, reply)
        and has_same_denials(spoken.lower(), reply.lower())
        and has_same_direction(spoken.lower(), reply.lower())
        and has_same_figures(spoken, reply)
    )


def _is_in_latin_letters(spoken: str, reply: str) -> bool:
    letters = filter(str.isalpha, set(reply) - set(spoken))
    return all(unicodedata.name(letter, "").startswith("LATIN") for letter in letters)
