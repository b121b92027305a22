"""The languages that Earmark answers in. Adding one is adding an entry here."""

from typing import Literal

from earmark.languages.english import ENGLISH
from earmark.languages.hinglish import HINGLISH
from earmark.languages.language import Language, Lines

__all__ = ["LANGUAGES", "Lang", "Language", "Lines"]

Lang = Literal["en", "hinglish"]

LANGUAGES: dict[Lang, Language] = {"en": ENGLISH, "hinglish": HINGLISH}
