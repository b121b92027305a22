"""What happened inside one answer, for the evals and the trace."""

import time
from dataclasses import dataclass, field

from earmark.events import AnswerSentence, Done
from earmark.paper import Passage
from earmark.providers.base import Prompt, Usage
from earmark_answer.checks.failure import Failure


@dataclass
class Attempt:
    """One call to the model."""

    prompt: Prompt
    reply: str = ""
    """Unchecked, and as far as it was read. Never show or say it."""
    failure: Failure | None = None
    """The check that stopped it."""
    usage: Usage | None = None
    """Vendors report it last, so a call that was stopped has none. A refused one used none."""

    @property
    def tokens(self) -> Usage:
        """As reported, or else estimated at four characters a token."""
        texts = [self.prompt.instructions, self.prompt.prefix]
        sent = sum(map(len, [*texts, *(message.text for message in self.prompt.messages)]))
        return self.usage or Usage(sent // 4, len(self.reply) // 4)


@dataclass
class Record:
    """Filled in as the pipeline runs. Times are seconds from when the record was made."""

    provider: str = "local"
    model: str | None = None
    prompt_hash: str | None = None
    """Changes with the instructions, and not with the paper or the question."""
    grounding: list[Passage] = field(default_factory=list)
    """What the model was given or, with no key, the passages that were quoted."""
    attempts: list[Attempt] = field(default_factory=list)
    sentences: list[AnswerSentence] = field(default_factory=list)
    done: Done | None = None
    first_token_seconds: float | None = None
    first_sentence_seconds: float | None = None
    last_sentence_seconds: float | None = None
    started: float = field(default_factory=time.perf_counter)

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self.started

    @property
    def failure(self) -> Failure | None:
        return self.attempts[-1].failure if self.attempts else None

    @property
    def usage(self) -> Usage:
        tokens = [attempt.tokens for attempt in self.attempts]
        return Usage(
            sum(used.input_tokens for used in tokens),
            sum(used.output_tokens for used in tokens),
            sum(used.cached_tokens for used in tokens),
        )

    def said(self, sentence: AnswerSentence) -> None:
        self.sentences.append(sentence)
        self.last_sentence_seconds = self.seconds
        if self.first_sentence_seconds is None:
            self.first_sentence_seconds = self.last_sentence_seconds
