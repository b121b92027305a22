"""Decides which of a reply's sentences are said."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from earmark.events import AnswerSentence
from earmark.languages import LANGUAGES
from earmark.paper import Passage
from earmark.spoken import spoken_form
from earmark_answer.asked import Asked
from earmark_answer.checks.evidence import Evidence
from earmark_answer.checks.failure import Failure
from earmark_answer.checks.sentence import check_sentence
from earmark_answer.index import PaperIndex
from earmark_answer.reply.draft import Draft, read_draft

MAX_SENTENCES = 4
MAX_ITEMS = 12

# The listener is shown the sources anyway, and all that follows this heading is their list.
_SOURCES = re.compile(
    r"\W*(?:sources?|references?|citations?)[*_]*(?::[\s*_]*(?:$|[\[(]|p\d)|$)", re.I
)
_UNSPEAKABLE = re.compile(r"\\|\$[^\d\s]|\[\s*[pP]\d")


class Declined(Exception):  # noqa: N818
    """The model says that the paper does not answer."""


class Rejected(Exception):  # noqa: N818
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.rule)
        self.failure = failure


class Release:
    """Holds each uncited sentence until a cited one follows, then checks them on its ids."""

    def __init__(
        self, asked: Asked, paper: PaperIndex, given: Mapping[str, Passage], cache_dir: Path
    ) -> None:
        self._asked, self._paper, self._given, self._cache_dir = asked, paper, given, cache_dir
        self._held: list[Draft] = []
        self._said: list[Draft] = []

    def sentences(self, cuts: Iterable[str]) -> Iterator[AnswerSentence]:
        """Raises `Declined`, or `Rejected` at the first failure."""
        the_paper = LANGUAGES[self._asked.lang].lines.the_paper
        for cut in cuts:
            draft = read_draft(cut, self._asked.text, self._paper.names_like_ids, the_paper)
            if _SOURCES.match(cut):
                if self._said and not self._held:
                    break
                draft = replace(draft, text="")
            if draft.declines and not self._said:
                raise Declined
            if unknown := [id_ for id_ in draft.cites if id_ not in self._given]:
                raise Rejected(Failure("id", f"You were given no passage {unknown[0]}."))
            if draft.text:
                self._held.append(draft)
            if draft.cites and self._held:
                yield from self._release(draft.cites)
        if self._held:
            raise Rejected(Failure("uncited", "Every sentence must end in the ids it rests on."))

    def _release(self, cites: tuple[str, ...]) -> Iterator[AnswerSentence]:
        group, self._held = self._held, []
        within = [d for n, d in enumerate(group, 1) if _fits([*self._said, *group[:n]])]
        checked = [self._checked(draft, cites) for draft in within]
        self._said += within
        yield from checked
        if len(within) < len(group):
            raise Rejected(Failure("too_long", "Write four sentences at most."))

    def _checked(self, draft: Draft, cites: tuple[str, ...]) -> AnswerSentence:
        lang = self._asked.lang
        cited = [self._given[id_] for id_ in cites]
        evidence = Evidence.from_paper(self._paper, cited, self._asked.text)
        if failure := check_sentence(draft.text, evidence, lang, self._cache_dir):
            raise Rejected(replace(failure, detail=f'In "{draft.text}": {failure.detail}'))
        spoken = spoken_form(draft.text, lang)
        if _UNSPEAKABLE.search(draft.text) or not spoken.strip():
            raise Rejected(Failure("markup", "Write plain words, with no LaTeX or markup."))
        return AnswerSentence(text=draft.text, spoken=spoken, cites=list(cites))


def _fits(drafts: list[Draft]) -> bool:
    items = sum(draft.is_item for draft in drafts)
    return items <= MAX_ITEMS and len(drafts) - items <= MAX_SENTENCES
