"""The languages that Earmark answers in, each with its fixed lines."""

from dataclasses import dataclass
from typing import Literal

Lang = Literal["en", "hinglish"]


@dataclass(frozen=True)
class Lines:
    """Said as they stand, so they hold no digit or symbol."""

    cancelled: str
    deadline: str
    broke: str
    not_heard: str


@dataclass(frozen=True)
class Language:
    name: str
    lines: Lines


LANGUAGES: dict[Lang, Language] = {
    "en": Language(
        name="English",
        lines=Lines(
            cancelled="Stopped.",
            deadline="The answer took too long, so I stopped. Please ask again.",
            broke="Something went wrong on my side. Please ask again.",
            not_heard="I didn't catch that.",
        ),
    ),
    "hinglish": Language(
        name="Hinglish",
        lines=Lines(
            cancelled="Rok diya.",
            deadline="Jawab mein bahut der lag gayi. Please phir se poochhiye.",
            broke="Meri taraf se kuch gadbad ho gayi. Please phir se poochhiye.",
            not_heard="Mujhe theek se sunai nahin diya.",
        ),
    ),
}
