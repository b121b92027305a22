"""All that Earmark knows of one language."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from earmark.events import CommandName
from earmark.vendors import Cause


@dataclass(frozen=True)
class Lines:
    """Said as they stand, so they hold no digit or symbol."""

    answered: str
    quoted: str
    declined: str
    nothing_near: str
    stopped: str
    too_long: str
    fallback: str
    silence: str
    cancelled: str
    deadline: str
    broke: str
    not_heard: str
    long_recording: str
    bad_recording: str
    no_such_section: str
    last_section: str
    the_paper: str
    """Stands in for a passage id that the model used as a noun."""
    commands: Mapping[CommandName, str]
    """None may be a command itself, or hands-free would take a listener's for our echo."""
    vendor: Mapping[Cause, str]


@dataclass(frozen=True)
class NumberWords:
    small: Mapping[str, int]
    """Those under a hundred."""
    scales: Mapping[str, int]
    ordinals: Mapping[str, int]
    fractions: Mapping[str, str]
    """Words such as "half" and "twice", each with its value as a ratio."""
    articles: frozenset[str]
    """Words for one that mostly count nothing: "one of the reasons"."""
    not_a_number: re.Pattern[str] | None = None
    """Matches a number word where it is another word of the same spelling."""


@dataclass(frozen=True)
class Cues:
    """Words that change what a figure or a name claims."""

    about: re.Pattern[str]
    above: re.Pattern[str]
    below: re.Pattern[str]
    difference: re.Pattern[str]
    ratio: re.Pattern[str]
    total: re.Pattern[str]
    only: re.Pattern[str]
    """Ends just before a "one" that does count something."""
    fall: re.Pattern[str]
    denial: re.Pattern[str]
    """Matches a clause that denies or only repeats its `#`, which stands for a figure or a name."""
    agreement: re.Pattern[str]
    clause_break: re.Pattern[str]


@dataclass(frozen=True)
class Requests:
    """What listeners say. Each pattern reads lower-case words with no punctuation."""

    commands: Mapping[CommandName, str]
    """Each must match all that was said. `go_to` captures the section: in its first group where the
    words can only be a command, else in its second."""
    filler: str
    recap: re.Pattern[str]
    section_summary: re.Pattern[str]
    paper_summary: re.Pattern[str]
    authorship: re.Pattern[str]
    pointing: re.Pattern[str]
    asking_words: frozenset[str]
    """Those that frame a question and name nothing in the paper."""
    in_english: Mapping[str, str]
    """Question words, for the ranker, which reads only English."""


@dataclass(frozen=True)
class Language:
    name: str
    lines: Lines
    style: str
    """The part of the prompt that says how to write, with an example."""
    numbers: NumberWords
    cues: Cues
    requests: Requests
    function_words: frozenset[str]
    framing_words: frozenset[str]
    """Those with which an answer opens or reports, and which claim nothing about the subject."""
    in_english: Callable[[str], str] | None = None
    """A rough translation for the entailment model. None if the model was trained on it."""
    foreign_script: re.Pattern[str] | None = None


def any_of(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(alternatives)})(?!\w)", re.IGNORECASE)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def counted(words: str, start: int = 0, step: int = 1) -> dict[str, int]:
    """Number words in their order, with other spellings after a slash."""
    return {
        spelling: start + step * place
        for place, spellings in enumerate(words.split())
        for spelling in spellings.split("/")
    }
