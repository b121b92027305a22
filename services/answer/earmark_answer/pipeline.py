"""From a question to its events. The worker, the command line and the evals all come here."""

import logging
import threading
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice, takewhile

from earmark.events import AnswerSentence, Done, Event, Outcome, Question, Source, Stage, failure
from earmark.languages import LANGUAGES, Lines
from earmark.providers.base import TextProvider
from earmark.settings import Settings
from earmark.vendors import VendorError
from earmark_answer.asked import Asked
from earmark_answer.commands import obey
from earmark_answer.grounding import ground
from earmark_answer.index import PaperIndex
from earmark_answer.intent import Intent, intent_of
from earmark_answer.prompt import build_prompt, corrected, prompt_hash
from earmark_answer.quoting.quote import quote
from earmark_answer.record import Attempt, Record
from earmark_answer.reply.call import cuts_of_reply
from earmark_answer.reply.release import Declined, Rejected, Release

log = logging.getLogger(__name__)

_TRIES = 2


def answer(
    asked: Asked,
    paper: PaperIndex,
    provider: TextProvider | None,
    settings: Settings,
    *,
    record: Record | None = None,
    cancelled: threading.Event | None = None,
) -> Generator[Event, None, None]:
    """`question` first and one `done`, last. With no provider, the answer is a quotation.

    Setting `cancelled` or closing the generator ends the model call.
    """
    record = record or Record()
    answering = _Answering(asked, paper, settings, record, cancelled or threading.Event())
    yield Question(id=asked.id)
    with closing(answering.events(provider)) as events:
        for event in events:
            if isinstance(event, AnswerSentence):
                record.said(event)
            elif isinstance(event, Done):
                record.done = event
            yield event


@dataclass(frozen=True)
class _Answering:
    asked: Asked
    paper: PaperIndex
    settings: Settings
    record: Record
    cancelled: threading.Event

    @property
    def lines(self) -> Lines:
        return LANGUAGES[self.asked.lang].lines

    def events(self, provider: TextProvider | None) -> Generator[Event, None, None]:
        if command := obey(self.asked, self.paper):
            yield from command
            return
        yield Stage(stage="reading")
        intent = intent_of(self.asked, self.paper)
        yield from self.from_model(intent, provider) if provider else self.quoted(intent)

    def quoted(self, intent: Intent) -> Iterator[Event]:
        yield from quote(self.asked, intent, self.paper, self.settings.cache_dir)
        self.record.grounding = [self.paper.by_id[source.id] for source in self.sources()]
        if self.record.sentences:
            yield self.done("quoted", self.lines.quoted)
        else:
            yield self.done("declined", self.lines.nothing_near)

    def from_model(self, intent: Intent, provider: TextProvider) -> Iterator[Event]:
        record = self.record
        grounding = ground(self.asked, intent, self.paper, self.settings.context_cap)
        record.provider, record.model = provider.vendor.name, provider.vendor.model
        record.prompt_hash = prompt_hash(self.asked.lang)
        record.grounding = list(grounding.given.values())
        prompt = build_prompt(self.asked, intent, grounding)
        for tries_left in reversed(range(_TRIES)):
            record.attempts.append(attempt := Attempt(prompt))
            release = Release(self.asked, self.paper, grounding.given, self.settings.cache_dir)
            ending, worth_another = yield from self.attempt(provider, attempt, release)
            if self.cancelled.is_set():
                ending = self.failed("cancelled", self.lines.cancelled, unsaid="stopped")
            elif worth_another and tries_left and not record.sentences:
                yield Stage(stage="retrying")
                if attempt.failure:
                    prompt = corrected(prompt, attempt.reply, attempt.failure)
                continue
            yield from ending
            return

    def attempt(
        self, provider: TextProvider, attempt: Attempt, release: Release
    ) -> Generator[Event, None, tuple[list[Event], bool]]:
        """Yields what passes. Returns how the answer would end, and whether a retry may help."""
        try:
            with closing(cuts_of_reply(provider, attempt, self.record, self.cancelled)) as cuts:
                first = list(islice(cuts, 1))
                if first:
                    yield Stage(stage="checking")
                sentences = release.sentences(chain(first, cuts))
                yield from takewhile(lambda _: not self.cancelled.is_set(), sentences)
        except Declined:
            return [self.done("declined", self.lines.declined)], False
        except Rejected as rejected:
            attempt.failure = rejected.failure
            return self.rejected(rejected.failure.rule), True
        except VendorError as error:
            log.warning("%s", error)
            # Until its first text, the provider has done its own retrying.
            broke_off = error.retryable and bool(attempt.reply)
            return self.failed(error.cause, self.lines.vendor[error.cause]), broke_off
        if not self.record.sentences:
            return self.failed("silence", self.lines.silence), True
        return [self.done("answered", self.lines.answered)], False

    def rejected(self, rule: str) -> list[Event]:
        if not self.record.sentences:
            return self.failed(rule, self.lines.fallback, unsaid="fallback")
        return self.failed(rule, self.lines.too_long if rule == "too_long" else self.lines.stopped)

    def failed(self, reason: str, line: str, unsaid: Outcome = "error") -> list[Event]:
        return failure(reason, line, self.sources(), unsaid=unsaid)

    def done(self, outcome: Outcome, line: str) -> Done:
        return Done(outcome=outcome, message=line, sources=self.sources())

    def sources(self) -> list[Source]:
        cited = dict.fromkeys(id_ for sentence in self.record.sentences for id_ in sentence.cites)
        return [Source.model_validate(self.paper.by_id[i], from_attributes=True) for i in cited]
