"""Why a sentence may not be said."""

from dataclasses import dataclass
from typing import Literal

Rule = Literal["id", "uncited", "too_long", "markup", "script", "figure", "name", "meaning"]


@dataclass(frozen=True)
class Failure:
    rule: Rule
    detail: str
    """For the model's second try. It may hold the model's words, so no listener or log gets it."""
