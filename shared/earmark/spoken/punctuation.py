"""The last stage: whatever is not a word becomes a pause or goes."""

import re
import unicodedata

_PLURAL = re.compile(r"(?<=[a-z]{3})\((e?s)\)")
# A short label in brackets is part of its sentence: "Equation (3) gives", "panel (b)".
_LABEL = re.compile(
    r"\b((?i:equation|figure|panel|formula|step|example)s?(?: [a-z-]+)?) ?\(([\w -]{1,24})\)"
)
_PAUSE = re.compile(r"[()\[\]—•]|--+| [-–] |\.(?: ?\.){2,}(?= *[a-z])")
_OTHER = re.compile(r"[^A-Za-z .,;:?!'’-]")
_LOOSE = re.compile(
    r"(?<![^\W_])(?:-+|['’](?!s\b))|(?:-|(?<!s)['’])(?![^\W_])|(?<=[A-Za-z])\.(?=[A-Za-z])"
)
_PAUSES = re.compile(r" *[,;:.?!][ ,;:.?!]*")
_KEPT = frozenset("¿¡।")


def to_pauses(text: str) -> str:
    """Brackets become commas, since some voices drop what is inside them."""
    if "(" in text:
        text = _LABEL.sub(r"\1 \2", _PLURAL.sub(r"\1", text))
    text = _OTHER.sub(_letter_or_space, _PAUSE.sub(", ", text))
    text = _PAUSES.sub(_strongest, _LOOSE.sub(" ", text))
    return " ".join(text.split()).lstrip(",;:.?! ").rstrip(", ")


def _letter_or_space(found: re.Match[str]) -> str:
    return found[0] if found[0] in _KEPT or unicodedata.category(found[0])[0] in "LM" else " "


def _strongest(found: re.Match[str]) -> str:
    if found[0] == ", ":
        return ", "
    return next(mark for mark in "?!.;:," if mark in found[0]) + " "
