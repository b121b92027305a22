"""The languages that Earmark answers in. Adding one is adding an entry here."""

from typing import Literal

from earmark.errors import EarmarkError
from earmark.languages.english import ENGLISH
from earmark.languages.hinglish import HINGLISH
from earmark.languages.language import Language, Lines

__all__ = ["COMMANDS", "FILLER", "LANGUAGES", "Lang", "Language", "Lines", "language_named"]

Lang = Literal["en", "hinglish"]

LANGUAGES: dict[Lang, Language] = {"en": ENGLISH, "hinglish": HINGLISH}

# A command may be said in any language, whichever one the answers are in.
COMMANDS = [each for one in LANGUAGES.values() for each in one.requests.commands.items()]
FILLER = "|".join(one.requests.filler for one in LANGUAGES.values())


def language_named(name: str) -> Lang:
    for lang in LANGUAGES:
        if lang == name:
            return lang
    raise EarmarkError(f"The language must be one of: {', '.join(LANGUAGES)}.")
