"""Commands to the player, typed or spoken, in any of the languages. No model is called."""

import re

from earmark.events import Command, CommandName, Done, Event
from earmark.languages import COMMANDS, FILLER, LANGUAGES
from earmark.paper import Passage
from earmark_answer.asked import Asked
from earmark_answer.index import PaperIndex
from earmark_answer.sections import named_part
from earmark_answer.words import as_said

_LEAD_IN = rf"{FILLER}|wait|hold on|hang on"
# `go_to` comes last: "go to the next section" is a skip.
_COMMANDS = sorted(
    (
        (name, re.compile(rf"(?:(?:{_LEAD_IN}) )*?(?:{pattern})(?: (?:{FILLER}))*"))
        for name, pattern in COMMANDS
    ),
    key=lambda command: command[0] == "go_to",
)
_FILLER_WORDS = re.compile(rf"\b(?:{FILLER})\b")


def obey(asked: Asked, paper: PaperIndex) -> list[Event]:
    """The events of a command, or none if the words are a question."""
    said = re.sub(r"\b(\w+)(?: \1\b)+", r"\1", as_said(asked.text))
    for name, pattern in _COMMANDS:
        if match := pattern.fullmatch(said):
            if name == "go_to":
                return _go_to(match, asked, paper)
            return _skip(asked, paper) if name == "skip" else _events(name, asked)
    return []


def _go_to(match: re.Match[str], asked: Asked, paper: PaperIndex) -> list[Event]:
    name = _FILLER_WORDS.sub("", match[1] or match[2]).strip()
    if start := named_part(name, paper, "hinglish"):
        return _events("go_to", asked, start)
    line = LANGUAGES[asked.lang].lines.no_such_section
    return [Done(outcome="declined", message=line, reason="no_such_section")] if match[1] else []


def _skip(asked: Asked, paper: PaperIndex) -> list[Event]:
    current = paper.by_id.get(asked.passage_id or "") or next(iter(paper.passages), None)
    end = paper.position[paper.section_of(current)[-1].id] if current else 0
    if following := next((p for p in paper.passages[end + 1 :] if p.narrated), None):
        return _events("skip", asked, following)
    line = LANGUAGES[asked.lang].lines.last_section
    return [Command(name="skip"), Done(outcome="command", message=line)]


def _events(name: CommandName, asked: Asked, to: Passage | None = None) -> list[Event]:
    return [
        Command(name=name, passage_id=to.id if to else None),
        Done(outcome="command", message=LANGUAGES[asked.lang].lines.commands[name]),
    ]
