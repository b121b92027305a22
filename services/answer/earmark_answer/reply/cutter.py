"""Cuts a streaming reply into sentences, each as soon as its end is certain.

It takes one character at a time, so how the stream was chunked cannot matter.
"""

import re
from collections.abc import Iterator

from earmark.sentences import sentence_ranges, split_sentences
from earmark_answer.reply.ids import IDS, NONE, RUN_OF_IDS

LIST_MARK = re.compile(r"[*_]*(?:[-*•+–]|\d{1,2}[.)]|\(\d{1,2}\))[*_]*[ \t]+(?=[^\s\[])")

_STOPS = ".!?।"
_CLOSERS = r"[*_\"'”’)]*"
_STOP_AFTER_IDS = re.compile(rf"{IDS}{_CLOSERS} ?[{_STOPS}]$")
_LINE_OF_IDS = re.compile(rf"{IDS}{_CLOSERS}[ \t\r]*\n$")
_IDS_AFTER_STOP = re.compile(rf"([{_STOPS}]){_CLOSERS}\s*\(?{RUN_OF_IDS}{_CLOSERS}\s*$")
_ONLY_IDS = re.compile(RUN_OF_IDS)
_WORD_AFTER_STOP = re.compile(rf"[{_STOPS}]{_CLOSERS}\s+[^\s\[【]+\s$")
_LIST_AFTER_COLON = re.compile(r"(?<=:) +1[.)] $")
_LONGEST = 1000


class Cutter:
    def __init__(self) -> None:
        self._text = ""
        self._same_line = False
        """Whether a sentence has already ended on this line."""

    def feed(self, chunk: str) -> Iterator[str]:
        for character in chunk:
            if not self._text and (character.isspace() or self._trails(character)):
                self._same_line &= character != "\n"
                continue
            self._text += character
            if self._text.startswith("<think>"):
                self._text = "" if self._text.endswith("</think>") else self._text
            elif end := self._end():
                cut, rest = self._text[:end], self._text[end:]
                self._same_line = "\n" not in self._text[len(cut.rstrip()) :]
                self._text = rest.lstrip()
                yield cut.strip()

    def finish(self, *, whole: bool) -> Iterator[str]:
        """What is left. Of a reply that broke off, only a sentence that had reached its ids."""
        rest, self._text = self._text.strip(), ""
        if rest and not rest.startswith("<think>") and (whole or _IDS_AFTER_STOP.search(rest)):
            yield rest

    def _trails(self, character: str) -> bool:
        return self._same_line and character in f"{_STOPS},;”’)"

    def _end(self) -> int | None:
        """Where the first sentence ends, if the character that has just come settles it."""
        text, last = self._text, self._text[-1]
        if len(text) >= _LONGEST:
            return len(text)
        if last in "]】":
            left_over = self._same_line and _ONLY_IDS.fullmatch(text)
            return len(text) if left_over or NONE.search(text) else None
        if last in _STOPS:
            return len(text) if _STOP_AFTER_IDS.search(text) else None
        if last.isspace():
            return len(text) if _LINE_OF_IDS.search(text) else _end_before_last_word(text)
        return len(text) - 1 if last not in "[【,;(*)" and _opens_another(text) else _new_line(text)


def _opens_another(text: str) -> bool:
    """Whether the last character follows a full stop and its ids, and is not one more id."""
    if not (ended := _IDS_AFTER_STOP.search(text, 0, len(text) - 1)):
        return False
    # "Vaswani et al. [p3] show" goes on.
    return not text[-1].islower() or len(split_sentences(f"{text[: ended.end(1)]} Word")) > 1


def _new_line(text: str) -> int | None:
    """A line ends a sentence, unless the next one holds its ids or plainly carries it on."""
    before, last = text[:-1].rstrip(" \t"), text[-1]
    if not before.endswith("\n") or last in "[【":
        return None
    carries_on = last.islower() and before.rstrip()[-1] not in f"{_STOPS}:"
    return None if carries_on else len(before)


def _end_before_last_word(text: str) -> int | None:
    if inline_list := _LIST_AFTER_COLON.search(text):
        return inline_list.start()
    if LIST_MARK.match(text) or not _WORD_AFTER_STOP.search(text):
        return None
    starts = [start for start, _ in sentence_ranges(text.replace("*", " "))]
    return len(text[: starts[-1]].rstrip("*")) if len(starts) > 1 else None
